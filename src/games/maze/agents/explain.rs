//! A search as pictures: the cells that it closed and opened, step by step, and its path.

use itertools::Itertools;

use super::best_first::{Algorithm, Node, Search};
use crate::agent::Trace;
use crate::games::maze::grid::number;
use crate::model::Cell;
use crate::model::text::{brief, grouped};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point};

/// The most expansions that are replayed one by one. One more step then shows the rest at once.
const MOST_STEPS: u32 = 1500;
/// More nodes than an overlay has room for.
const MOST_KEPT: usize = 8000;

/// The part of a search that can be shown.
pub(super) struct Record {
    algorithm: Algorithm,
    nodes: Vec<Node>,
    reached: usize,
    expanded: u32,
}

impl Record {
    pub fn new(search: &Search, algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            nodes: search.nodes.iter().take(MOST_KEPT).copied().collect(),
            reached: search.nodes.len(),
            expanded: search.expanded,
        }
    }

    fn describe(&self, node: &Node) -> String {
        let Cell { x, y } = node.cell;
        let mut text = format!("({x}, {y}): g = {}", brief(number(node.cost)));
        if self.algorithm.is_informed() {
            text += &format!(", h = {}", brief(node.estimate));
        }
        if let (Algorithm::AStar(_), Some(f)) = (self.algorithm, self.algorithm.priority(node)) {
            text += &format!(", f = {}", brief(f));
        }
        text
    }

    /// Adds the figures and overlays and, if `is_replayed`, a step for each expansion.
    pub fn show(&self, is_replayed: bool, trace: &mut Trace) {
        trace.figure("Cells expanded", grouped(self.expanded.into()));
        trace.figure("Cells reached", grouped(self.reached as u64));
        let overlay = |name, ink, glyph, help| Overlay::new(name, ink, glyph, help);
        let mut closed = overlay("Closed", Ink::Sky, Glyph::Wash, "Cells that were expanded.");
        let open_help = "The frontier: cells that are reached but not yet expanded.";
        let mut open = overlay("Open", Ink::Orange, Glyph::Frame, open_help);
        let current_help = "The cell being expanded, in a replay.";
        let mut current = overlay("Expanding", Ink::Pink, Glyph::Ring, current_help);
        let values_help =
            "What orders the frontier: f for A*, h for greedy search, and otherwise g.";
        let mut values = overlay("Values", Ink::Text, Glyph::Label, values_help).hidden();

        let expansions = self.nodes.iter().filter(|node| node.closed_at.is_some());
        let in_order = expansions
            .sorted_by_key(|node| node.closed_at)
            .collect_vec();
        let last_step = if is_replayed {
            MOST_STEPS.min(in_order.len() as u32)
        } else {
            0
        };
        // A cell that is expanded twice has a step only for the first time.
        let step_of = |expansion: u32| {
            let earlier = in_order.partition_point(|node| node.closed_at < Some(expansion));
            last_step.min(earlier as u32)
        };
        for (step, node) in (0..last_step).zip(&in_order) {
            trace.steps.push(format!("Expand {}", self.describe(node)));
            current.push(current.glyph_at(node.cell).during(step..step + 1));
        }
        if is_replayed {
            trace.steps.push(match self.expanded - last_step {
                0 => "The search has ended".to_owned(),
                more => format!("The search has ended, after {} more", grouped(more.into())),
            });
        }
        for node in &self.nodes {
            let opened = step_of(node.opened_at.saturating_sub(1));
            let closing = node.closed_at.map_or(u32::MAX, step_of);
            if opened < closing {
                let mark = open.glyph_at(node.cell).hint(self.describe(node));
                open.push(mark.during(opened..closing));
            }
            if node.closed_at.is_some() {
                let mark = closed.glyph_at(node.cell).hint(self.describe(node));
                closed.push(mark.during(closing..u32::MAX));
            }
            let value = self.algorithm.priority(node).unwrap_or(number(node.cost));
            let text = brief((value * 10.0).round() / 10.0);
            let height = (0.8 / Mark::text_width(&text, 1.0)).min(0.42);
            let label = Mark::text(text, node.cell.into(), height, Ink::Text);
            values.push(label.during(opened..u32::MAX));
        }
        trace.overlays.extend([closed, open, current, values]);
    }
}

/// The way ahead, which shows once the search has ended.
pub(super) fn path(cells: &[Cell], width: f32, trace: &mut Trace) {
    let mut overlay = Overlay::new(
        "Path",
        Ink::Green,
        Glyph::Line,
        "The path that the search found.",
    );
    let mut points = cells.iter().copied().map(Point::from).collect_vec();
    // It starts at the edge of its first cell, so that the walker is not struck through.
    points[0] = points[0].towards(points[1], 0.55);
    let last_step = trace.steps.len().saturating_sub(1) as u32;
    overlay.push(Mark::line(points, Ink::Green, width).during(last_step..u32::MAX));
    trace.overlay(overlay);
}
