//! A search as steps to watch: a caption for each, and marks that come and go with them.

use itertools::Itertools;

use crate::agent::Trace;
use crate::games::tree::analysis::{Analysis, Finding, Moment, Pruning, Window};
use crate::games::tree::game::Layer;
use crate::games::tree::layout::{Layout, Place, SIZE};
use crate::games::tree::structure::{Id, ROOT};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};

const FOR_GOOD: u32 = u32::MAX;

pub(super) fn show(trace: &mut Trace, layout: &Layout<'_>, analysis: &Analysis, pruning: Pruning) {
    // A node of the last row takes one step, and not one to enter and one to leave.
    let is_a_step = |(node, moment): &&(Id, Moment)| {
        !layout.is_last(*node) || matches!(moment, Moment::Leave(..))
    };
    let steps = analysis.log.iter().filter(is_a_step).collect_vec();
    let root = steps[0].0;

    let mut cuts = Overlay::new(
        "Cut branches",
        Ink::Red,
        Glyph::Cross,
        "Branches that cannot change the choice.",
    );
    let mut path = Overlay::new(
        "Best path",
        Ink::Green,
        Glyph::Line,
        "Where best play by both sides leads.",
    );
    let values_help = "What each node is worth. Where a cut leaves only a bound, it has ≤ or ≥.";
    let mut values = Overlay::new("Values", Ink::Text, Glyph::Label, values_help);
    let windows_help =
        "MAX is already sure of α, and MIN of β. Once they meet, the rest of a node is cut.";
    let mut windows = Overlay::new("Alpha and beta", Ink::Orange, Glyph::Label, windows_help);
    let focus_help = "The node that the search is at, and its way there.";
    let mut focus = Overlay::new("Search", Ink::Pink, Glyph::Frame, focus_help);

    for (step, &&(node, ref moment)) in (0..).zip(&steps) {
        for mark in way_down(layout, root, node, Ink::Pink) {
            focus.push(mark.during(step..step + 1));
        }
        let (Moment::Enter(window)
        | Moment::Returned(.., window)
        | Moment::Cut(_, window)
        | Moment::Leave(_, window)) = *moment;
        if has_window(layout, node, pruning) {
            let next_here = (0..)
                .zip(&steps)
                .find(|(later, (at, _))| *later > step && *at == node);
            let until = next_here.map(|(later, _)| later);
            let (marks, is_crowded) = window_marks(layout, node, window);
            let until = until.unwrap_or(if is_crowded { step + 1 } else { FOR_GOOD });
            for mark in marks {
                windows.push(mark.during(step..until));
            }
        }
        match moment {
            Moment::Cut(children, _) => {
                for mark in children.clone().flat_map(|child| cut_marks(layout, child)) {
                    cuts.push(mark.during(step..FOR_GOOD));
                }
            }
            Moment::Leave(finding, _) => {
                values.push(value_mark(layout, node, *finding).during(step..FOR_GOOD))
            }
            Moment::Enter(_) | Moment::Returned(..) => {}
        }
        trace.steps.push(caption(layout, node, moment, pruning));
    }

    let finished = steps.len() as u32..FOR_GOOD;
    let structure = &layout.tree.structure;
    let best_line = structure.line_to(analysis.end).into_iter();
    let last_shown = best_line
        .rev()
        .find(|node| layout.places.contains_key(node));
    for mark in way_down(layout, root, last_shown.unwrap_or(root), Ink::Green) {
        path.push(mark.during(finished.clone()));
    }
    let end = match structure[analysis.end] {
        _ if analysis.end == ROOT => "The dice come first, and the tree is".to_owned(),
        end if end.is_leaf() => format!(
            "Best play goes {} to leaf {},",
            structure.path(analysis.end),
            end.first_leaf
        ),
        _ => format!(
            "Best play goes {} to the dice,",
            structure.path(analysis.end)
        ),
    };
    let score = structure.show(analysis.score);
    trace.steps.push(format!(
        "{end} worth {score}. Leaves read: {}.",
        analysis.leaves_read
    ));
    let overlays = [cuts, values, path, focus, windows].into_iter();
    trace
        .overlays
        .extend(overlays.filter(|overlay| !overlay.marks.is_empty()));
}

fn has_window(layout: &Layout<'_>, node: Id, pruning: Pruning) -> bool {
    pruning != Pruning::Never && !layout.is_last(node) && layout.tree.layer(node) != Layer::Chance
}

fn caption(layout: &Layout<'_>, node: Id, moment: &Moment, pruning: Pruning) -> String {
    let structure = &layout.tree.structure;
    let chooser = layout.tree.layer(node).name();
    let name = if node == ROOT {
        format!("{chooser} at the root")
    } else {
        format!("{chooser} at {}", structure.path(node))
    };
    let with = |window: &Window| {
        if has_window(layout, node, pruning) {
            format!(
                ": α = {}, β = {}.",
                structure.show(window.alpha),
                structure.show(window.beta)
            )
        } else {
            ".".to_owned()
        }
    };
    let branch = |child: Id| match structure.branch_name(child).1 {
        numbered if numbered.starts_with("branch") => numbered,
        side => format!("the {side}"),
    };
    match moment {
        Moment::Enter(window) => format!("{name} begins{}", with(window)),
        Moment::Returned(child, finding, window) => {
            format!(
                "{name} gets {} from {}{}",
                finding.show(structure),
                branch(*child),
                with(window)
            )
        }
        Moment::Cut(children, window) => {
            let skipped = match children.len() {
                1 => "right branch".to_owned(),
                count => format!("last {count} branches"),
            };
            let sign = if pruning == Pruning::Strict {
                '>'
            } else {
                '≥'
            };
            let [alpha, beta] = [window.alpha, window.beta].map(|value| structure.show(value));
            format!("{name} cuts its {skipped}, since α = {alpha} {sign} β = {beta}.")
        }
        Moment::Leave(finding, _) => {
            let finding = finding.show(structure);
            if structure[node].is_leaf() {
                format!("Leaf {} is read: {finding}.", structure[node].first_leaf)
            } else if layout.is_last(node) {
                format!("{name} searches all below it: {finding}.")
            } else if layout.tree.layer(node) == Layer::Chance {
                format!("{name} returns the mean, {finding}.")
            } else {
                format!("{name} returns {finding}.")
            }
        }
    }
}

/// The branches from `root` down to `node`, and a rim around `node`.
fn way_down(layout: &Layout<'_>, root: Id, node: Id, ink: Ink) -> Vec<Mark> {
    let structure = &layout.tree.structure;
    let below_root = structure
        .line_to(node)
        .into_iter()
        .skip(structure[root].ply.into());
    let branches =
        below_root.map(|node| Mark::line(layout.branch(node), ink, 0.13 * layout.thickness(node)));
    let rim = Mark::outlined(layout.shape(node), ink, layout.of(node).size.y * 0.15);
    branches.chain([rim]).collect()
}

/// A leaf shows its score already, so being read only brightens its rim.
fn value_mark(layout: &Layout<'_>, node: Id, finding: Finding) -> Mark {
    let structure = &layout.tree.structure;
    if structure[node].is_leaf() {
        Mark::outlined(layout.shape(node), Ink::Text, layout.of(node).size.y * 0.08)
    } else {
        layout.label(node, finding.show(structure), Ink::Text)
    }
}

/// Alpha above beta, to the right of `node`. If it is too crowded there, they stand on a plate
/// above the node, which must go once the search has left.
fn window_marks(
    layout: &Layout<'_>,
    node: Id,
    Window { alpha, beta }: Window,
) -> (Vec<Mark>, bool) {
    const LEAST_HEIGHT: f32 = 0.22;
    let structure = &layout.tree.structure;
    let lines = [
        (format!("α {}", structure.show(alpha)), -0.52, Ink::Orange),
        (format!("β {}", structure.show(beta)), 0.52, Ink::Sky),
    ];
    let widths = lines.iter().map(|line| Mark::text_width(&line.0, 1.0));
    let widest = widths.fold(Mark::text_width("α -∞", 1.0), f32::max);
    let Place { centre, size, .. } = layout.of(node);
    let mut left = centre + Point::new(size.x * 0.58, 0.0);
    let mut height = (layout.room_beside(node) / widest).min(0.46);
    let is_crowded = height < LEAST_HEIGHT;
    let mut marks = Vec::new();
    if is_crowded {
        height = 0.36;
        let middle = centre - Point::new(0.0, size.y / 2.0 + 0.56);
        let plate = Shape::Box {
            centre: middle,
            size: Point::new(widest + 0.5, 2.4) * height,
        };
        marks.push(Mark::filled(plate.clone(), Ink::Ground, 0.92));
        marks.push(Mark::outlined(plate, Ink::Muted, 0.02));
        left = middle - Point::new(widest * height / 2.0, 0.0);
    }
    for (text, drop, ink) in lines {
        let centre = left + Point::new(Mark::text_width(&text, height) / 2.0, drop * height);
        marks.push(Mark::text(text, centre, height, ink));
    }
    (marks, is_crowded)
}

/// A veil over `node` and all under it, and a cross on the branch to it. A stacked leaf is struck
/// through.
fn cut_marks(layout: &Layout<'_>, node: Id) -> [Mark; 2] {
    let Place {
        centre,
        size,
        span,
        is_stacked,
    } = layout.of(node);
    if is_stacked {
        let corner = Point::new(size.x, -size.y) * 0.42;
        let veil = Shape::Box {
            centre,
            size: size * 1.1,
        };
        return [
            Mark::filled(veil, Ink::Ground, 0.6),
            Mark::line(vec![centre - corner, centre + corner], Ink::Red, 0.045),
        ];
    }
    let branch = layout.branch(node);
    let top = centre.y - size.y * 0.6;
    let veil = Shape::Box {
        centre: Point::new(centre.x, top.midpoint(SIZE.y)),
        size: Point::new(span, SIZE.y - top),
    };
    let cross = Glyph::Cross.mark(branch[0].towards(branch[1], 0.72), Ink::Red);
    [Mark::filled(veil, Ink::Ground, 0.68), cross]
}
