//! A search and a path on the graph's own drawing. A graph that is too large to draw gets no marks.

use itertools::Itertools;

use super::Graph;
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Mark, Overlay};
use crate::search::minimin::Learned;
use crate::search::record::{NodeId, Order, ROOT, Record};

pub(super) fn path(graph: &Graph, nodes: &[usize]) -> Overlay {
    let help = "The path that the search found.";
    let mut overlay = Overlay::new("Path", Ink::Green, Glyph::Line, help);
    if let Some(picture) = graph.picture() {
        overlay.extend(picture.path(&graph.diagram, nodes, Ink::Green));
    }
    overlay
}

pub(super) fn learnt(graph: &Graph, learned: &Learned<usize>) -> Overlay {
    let help = "The value that has been learnt for each node that the agent has left.";
    let mut overlay = Overlay::new("Learnt values", Ink::Yellow, Glyph::Label, help).given();
    if let Some(picture) = graph.picture() {
        for (&node, &value) in learned.iter().sorted_by_key(|(node, _)| **node) {
            overlay.push(picture.note(node, format!("h={}", brief(value)), Ink::Yellow));
        }
    }
    overlay
}

/// The search at `step`, with the path to the `pointed` node.
pub(super) fn search(
    graph: &Graph,
    record: &Record,
    step: u32,
    pointed: Option<NodeId>,
) -> Vec<Overlay> {
    let Some(picture) = graph.picture() else {
        return Vec::new();
    };
    let node_of = |id: NodeId| {
        record[id]
            .label
            .name_index()
            .filter(|&node| node < graph.names.len())
    };
    let help = "The nodes that the search has expanded.";
    let mut expanded = Overlay::new("Expanded", Ink::Sky, Glyph::Wash, help);
    let help = "The nodes that the search has reached but not yet expanded.";
    let mut frontier = Overlay::new("Frontier", Ink::Orange, Glyph::Ring, help);
    let help = "The edge by which the search has reached each node.";
    let mut parents = Overlay::new("Parents", Ink::Sky, Glyph::Line, help);
    let help = "The value that the search goes by. For A* it is f = g + h.";
    let mut values = Overlay::new("Values", Ink::Text, Glyph::Label, help);

    let has_frontier = record.style.order.is_some();
    let shown = shown_nodes(record, step, graph.names.len());
    for &(node, id) in &shown {
        let is_waiting = has_frontier && record[id].is_open(step);
        if is_waiting {
            frontier.push(Mark::outlined(picture.shape(node, 0.0), Ink::Orange, 0.2));
        } else if has_frontier || record[id].role.is_some() {
            expanded.push(Mark::filled(picture.shape(node, 0.0), Ink::Sky, 0.33));
        }
        let ink = if is_waiting { Ink::Orange } else { Ink::Sky };
        if let Some(text) = value_text(record, id) {
            values.push(picture.note(node, text, ink));
        }
    }
    let branches = shown
        .iter()
        .filter_map(|&(node, id)| Some((node_of(record[id].parent)?, node)));
    parents.extend(picture.lines(&graph.diagram, branches, Ink::Sky, 0.12));

    let ids = pointed
        .or(record.current(step))
        .map(|id| record.line_to(id));
    let way = ids.into_iter().flatten().filter_map(node_of).collect_vec();
    let help = "The node that the search is at, and the way to it.";
    let mut focus = Overlay::new("This node", Ink::Pink, Glyph::Line, help);
    focus.extend(picture.path(&graph.diagram, &way, Ink::Pink));
    if let Some(&node) = way.last() {
        focus.push(Mark::outlined(picture.shape(node, 0.0), Ink::Pink, 0.22));
    }
    let mut overlays = vec![expanded, parents, focus];
    overlays.extend(has_frontier.then_some(frontier));
    // A real-time search has its learnt values in those places.
    overlays.extend(record.style.is_replayed.then_some(values));
    overlays
}

/// A graph's node may be in a search many times. It shows the copy that the search is at, or the one
/// that is next in the frontier, or else the newest. A search by rounds shows only the present round.
fn shown_nodes(record: &Record, step: u32, count: usize) -> Vec<(usize, NodeId)> {
    let generated = record.generated(step);
    let first = record.round(step).unwrap_or(ROOT);
    let waiting = match record.style.order {
        Some(_) => record.frontier(step, 1000),
        None => Vec::new(),
    };
    let goal = record.goal().filter(|_| step == record.last_step());
    let current = record.current(step).or(goal).filter(|&id| id >= first);
    let mut shown = vec![None; count];
    for id in (first..generated.end)
        .chain(waiting.into_iter().rev())
        .chain(current)
    {
        let is_replaced = record[id].is_replaced && !record[id].is_open(step);
        let slot = record[id]
            .label
            .name_index()
            .and_then(|node| shown.get_mut(node));
        if let Some(slot) = slot.filter(|_| !is_replaced) {
            *slot = Some(id);
        }
    }
    let numbered = shown.into_iter().enumerate();
    numbered
        .filter_map(|(node, id)| Some((node, id?)))
        .collect()
}

fn value_text(record: &Record, id: NodeId) -> Option<String> {
    let node = &record[id];
    let (name, value) = match record.style.order {
        None => ("f", node.g.get()? + node.h.get()?),
        Some(Order::LeastF) => ("f", node.value.get()?),
        Some(Order::LeastH) => ("h", node.h.get()?),
        Some(_) => ("g", node.g.get()?),
    };
    Some(format!("{name}={}", brief(value)))
}
