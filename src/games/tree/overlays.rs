//! A recorded search on the tree's own drawing, since this board has nodes and no cells.

use super::layout::{Layout, Place, SIZE};
use super::structure::Id;
use super::{State, Tree};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};
use crate::search::event::Role;
use crate::search::record::{NodeId, ROOT, Record};
use crate::search::views::value_text;
use crate::search::window::Window;

/// The search at `step`, with the path to the `pointed` node.
pub(super) fn overlays(
    tree: &Tree,
    state: State,
    record: &Record,
    step: u32,
    pointed: Option<NodeId>,
) -> Vec<Overlay> {
    let layout = Layout::new(tree, state);
    let drawn = drawn_nodes(&layout, state, record);
    // A node that is not drawn shows as its nearest ancestor that is.
    let place_of = |node: NodeId| {
        let mut upwards = record.line_to(node).into_iter().rev();
        let found = upwards.find_map(|node| drawn.iter().find(|(drawn, _)| *drawn == node));
        found.map_or(state.node, |&(_, id)| id)
    };

    let help = "Branches that cannot change the choice.";
    let mut cuts = Overlay::new("Cut branches", Ink::Red, Glyph::Cross, help);
    let help = "What each node is worth. Where a cut leaves only a bound, it has ≤ or ≥.";
    let mut values = Overlay::new("Values", Ink::Text, Glyph::Label, help);
    let help = "MAX is already sure of α, and MIN of β. Once they meet, the rest of a node is cut.";
    let mut windows = Overlay::new("Alpha and beta", Ink::Orange, Glyph::Label, help);
    let current = record.current(step);
    let is_generated = |&&(node, _): &&(NodeId, Id)| record[node].generated_at <= step;
    for &(node, id) in drawn.iter().filter(is_generated) {
        if record[node].is_closed(step) {
            values.push(value_mark(&layout, id, value_text(record, node)));
        }
        if layout.is_last(id) {
            continue;
        }
        let skipped = record.cut_count(node, step);
        for child in tree.structure[id].children().rev().take(skipped) {
            cuts.marks.extend(cut_marks(&layout, child));
        }
        if let Some(window) = record.window(node, step) {
            let (marks, is_crowded) = window_marks(&layout, id, window);
            let is_innermost =
                current.is_some_and(|current| innermost_open(record, current, step) == node);
            if is_innermost || !is_crowded {
                windows.marks.extend(marks);
            }
        }
    }

    let help = "Where best play by both sides leads.";
    let mut path = Overlay::new("Best path", Ink::Green, Glyph::Line, help);
    if step == record.last_step() {
        path.marks = way_down(&layout, state.node, place_of(best_end(record)), path.ink);
    }
    let help = "The node that the search is at, and the way to it.";
    let mut focus = Overlay::new("This node", Ink::Pink, Glyph::Line, help);
    if let Some(node) = pointed.or(current) {
        focus.marks = way_down(&layout, state.node, place_of(node), focus.ink);
    }
    let mut overlays = vec![values, path, focus];
    if record.has_windows() {
        overlays.insert(0, cuts);
        overlays.push(windows);
    }
    overlays
}

/// Each recorded node that is drawn, with its id in the tree.
fn drawn_nodes(layout: &Layout<'_>, state: State, record: &Record) -> Vec<(NodeId, Id)> {
    let mut drawn = vec![(ROOT, state.node)];
    let mut index = 0;
    while let Some(&(node, id)) = drawn.get(index) {
        let children = layout.tree.structure[id].children();
        if !layout.is_last(id) {
            drawn.extend(record.children(node).zip(children));
        }
        index += 1;
    }
    drawn
}

fn innermost_open(record: &Record, current: NodeId, step: u32) -> NodeId {
    if record[current].is_open(step) {
        current
    } else {
        record[current].parent
    }
}

/// Where best play leads: a leaf, or a chance node.
fn best_end(record: &Record) -> NodeId {
    let next = |&node: &NodeId| {
        record
            .best_child(node)
            .filter(|_| record[node].role != Some(Role::Chance))
    };
    std::iter::successors(Some(ROOT), next)
        .last()
        .unwrap_or(ROOT)
}

/// A leaf shows its score already, so being read only brightens its rim.
fn value_mark(layout: &Layout<'_>, node: Id, value: Option<String>) -> Mark {
    if layout.tree.structure[node].is_leaf() {
        Mark::outlined(layout.shape(node), Ink::Text, layout.of(node).size.y * 0.08)
    } else {
        layout.label(node, value.unwrap_or_default(), Ink::Text)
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

/// Alpha above beta, to the right of `node`. If there is no room, they go on a plate above the
/// node. The flag says so, since a plate is shown only while the search is at that node.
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
        let plate = Shape::rectangle(middle, Point::new(widest + 0.5, 2.4) * height);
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
        let veil = Shape::rectangle(centre, size * 1.1);
        return [
            Mark::filled(veil, Ink::Ground, 0.6),
            Mark::line(vec![centre - corner, centre + corner], Ink::Red, 0.045),
        ];
    }
    let branch = layout.branch(node);
    let top = centre.y - size.y * 0.6;
    let veil = Shape::rectangle(
        Point::new(centre.x, top.midpoint(SIZE.y)),
        Point::new(span, SIZE.y - top),
    );
    let cross = Glyph::Cross.mark(branch[0].towards(branch[1], 0.72), Ink::Red);
    [Mark::filled(veil, Ink::Ground, 0.68), cross]
}
