//! A search as steps to watch: a caption for each, and marks that come and go with them.

use itertools::Itertools;

use crate::agent::Trace;
use crate::games::tree::analysis::{Analysis, Finding, Moment};
use crate::games::tree::layout::{Layout, SIZE};
use crate::games::tree::{Action, State};
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};
use crate::search::alphabeta::Window;

const FOR_GOOD: u32 = u32::MAX;

pub(super) fn show(trace: &mut Trace, layout: Layout<'_>, analysis: &Analysis, pruning: bool) {
    // A node of the last row takes one step, and not one to enter and one to leave.
    let is_a_step = |(node, moment): &&(State, Moment)| {
        node.ply < layout.last_ply || matches!(moment, Moment::Leave(..))
    };
    let steps = analysis.log.iter().filter(is_a_step).copied().collect_vec();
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
        "MAX is already sure of α, and MIN of β. Once α ≥ β, the rest of a node is cut.";
    let mut windows = Overlay::new("Alpha and beta", Ink::Orange, Glyph::Label, windows_help);
    let mut focus = Overlay::new(
        "Search",
        Ink::Pink,
        Glyph::Frame,
        "The node that the search is at, and its way there.",
    );

    for (step, &(node, moment)) in (0..).zip(&steps) {
        for mark in way_down(layout, root, node, Ink::Pink) {
            focus.push(mark.during(step..step + 1));
        }
        let (Moment::Enter(window)
        | Moment::HalfWay(_, window)
        | Moment::Cut(window)
        | Moment::Leave(_, window)) = moment;
        if pruning && node.ply < layout.last_ply {
            let next_here = (0..)
                .zip(&steps)
                .find(|(later, (at, _))| *later > step && *at == node);
            let until = next_here.map_or(FOR_GOOD, |(later, _)| later);
            for mark in window_marks(layout, node, window) {
                windows.push(mark.during(step..until));
            }
        }
        match moment {
            Moment::Cut(_) => {
                for mark in cut_marks(layout, node.child(Action::Right)) {
                    cuts.push(mark.during(step..FOR_GOOD));
                }
            }
            Moment::Leave(finding, _) => {
                values.push(value_mark(layout, node, finding).during(step..FOR_GOOD))
            }
            Moment::Enter(_) | Moment::HalfWay(..) => {}
        }
        trace.steps.push(caption(layout, node, moment, pruning));
    }

    let finished = steps.len() as u32..FOR_GOOD;
    let last_shown = analysis.leaf.ancestor(layout.last_ply);
    for mark in way_down(layout, root, last_shown, Ink::Green) {
        path.push(mark.during(finished.clone()));
    }
    let Analysis {
        leaf,
        score,
        leaves_read,
        ..
    } = analysis;
    trace.steps.push(format!(
        "Best play goes {} to leaf {}, worth {score}. Leaves read: {leaves_read}.",
        leaf.path(),
        leaf.place
    ));
    trace.overlays.extend(
        [cuts, values, windows, path, focus]
            .into_iter()
            .filter(|overlay| !overlay.marks.is_empty()),
    );
}

fn caption(layout: Layout<'_>, node: State, moment: Moment, pruning: bool) -> String {
    let chooser = layout.tree.chooser(node.ply);
    let name = if node.ply == 0 {
        format!("{chooser} at the root")
    } else {
        format!("{chooser} at {}", node.path())
    };
    let with = |Window { alpha, beta }| {
        if pruning {
            format!(": α = {}, β = {}.", brief(alpha), brief(beta))
        } else {
            ".".to_owned()
        }
    };
    match moment {
        Moment::Enter(window) => format!("{name} begins{}", with(window)),
        Moment::HalfWay(finding, window) => {
            format!("{name} gets {finding} from the left{}", with(window))
        }
        Moment::Cut(Window { alpha, beta }) => {
            format!("{name} cuts its right branch, since α = {alpha} ≥ β = {beta}.")
        }
        Moment::Leave(finding, _) if layout.tree.leaf(node).is_some() => {
            format!("Leaf {} is read: {finding}.", node.place)
        }
        Moment::Leave(finding, _) if node.ply == layout.last_ply => {
            format!("{name} searches all below it: {finding}.")
        }
        Moment::Leave(finding, _) => format!("{name} returns {finding}."),
    }
}

/// The branches from `root` down to `node`, and a rim around `node`.
fn way_down(layout: Layout<'_>, root: State, node: State, ink: Ink) -> impl Iterator<Item = Mark> {
    let branches = (root.ply + 1..=node.ply)
        .map(move |ply| Mark::line(layout.branch(node.ancestor(ply)), ink, 0.13));
    branches.chain([Mark::outlined(
        layout.shape(node),
        ink,
        layout.size(node).y * 0.15,
    )])
}

/// A leaf shows its score already, so being read only brightens its rim.
fn value_mark(layout: Layout<'_>, node: State, finding: Finding) -> Mark {
    match layout.tree.leaf(node) {
        Some(_) => Mark::outlined(layout.shape(node), Ink::Text, layout.size(node).y * 0.08),
        None => layout.label(node, finding.to_string(), Ink::Text),
    }
}

/// Alpha above beta, to the right of `node`.
fn window_marks(layout: Layout<'_>, node: State, Window { alpha, beta }: Window) -> [Mark; 2] {
    let lines = [
        (format!("α {}", brief(alpha)), -0.52, Ink::Orange),
        (format!("β {}", brief(beta)), 0.52, Ink::Sky),
    ];
    let span = layout.span(node.ply);
    let width = layout.size(node).x * 1.16;
    let widest = lines
        .iter()
        .map(|line| Mark::text_width(&line.0, 1.0))
        .fold(Mark::text_width("α -∞", 1.0), f32::max);
    let left = layout.centre(node) + Point::new(width / 2.0, 0.0);
    let height = ((span - width).min(SIZE.x - left.x) / widest).min(0.46);
    lines.map(|(text, drop, ink)| {
        let centre = left + Point::new(Mark::text_width(&text, height) / 2.0, drop * height);
        Mark::text(text, centre, height, ink)
    })
}

/// A veil over `node` and all under it, and a cross on the branch to it.
fn cut_marks(layout: Layout<'_>, node: State) -> [Mark; 2] {
    let branch = layout.branch(node);
    let top = layout.row(node.ply) - layout.size(node).y * 0.56;
    let veil = Shape::Box {
        centre: Point {
            y: top.midpoint(SIZE.y),
            ..layout.centre(node)
        },
        size: Point::new(layout.span(node.ply), SIZE.y - top),
    };
    let cross = Glyph::Cross.mark(branch[0].towards(branch[1], 0.55), Ink::Red);
    [Mark::filled(veil, Ink::Ground, 0.68), cross]
}
