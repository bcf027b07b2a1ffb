//! A route search as pictures: the cells that it closed, and its expansion node by node.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::agent::Trace;
use crate::games::berkeley::Berkeley;
use crate::model::maze::Spot;
use crate::model::text::grouped;
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::astar::Visit;

/// The most expansions that are replayed one by one. One more step then shows the rest at once.
const MAX_STEPS: u32 = 1500;

/// A node that a search reached.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub spot: Spot,
    /// The dots left to eat.
    pub dots: u32,
    pub visit: Visit,
}

impl Reached {
    fn describe(&self, game: &Berkeley) -> String {
        let [x, y] = game.coordinates(game.maze.cell(self.spot));
        let Visit { cost, estimate, .. } = self.visit;
        let dots = if self.dots == 1 { "dot" } else { "dots" };
        format!(
            "({x}, {y}), {} {dots} left: g = {cost}, h = {estimate}, f = {}",
            self.dots,
            cost + estimate
        )
    }

    /// The step of the replay in which it is expanded.
    fn closing_step(&self) -> u32 {
        self.visit
            .closed_at
            .map_or(u32::MAX, |step| step.min(MAX_STEPS))
    }
}

/// For each cell on which nodes were expanded, the first of them. They come in that order.
pub(super) fn first_on_each_cell(nodes: impl Iterator<Item = Reached>) -> Vec<Reached> {
    let mut firsts = FxHashMap::<Spot, Reached>::default();
    for node in nodes.filter(|node| node.visit.closed_at.is_some()) {
        let first = firsts.entry(node.spot).or_insert(node);
        if node.visit.closed_at < first.visit.closed_at {
            *first = node;
        }
    }
    firsts
        .into_values()
        .sorted_by_key(|node| node.visit.closed_at)
        .collect()
}

pub(super) fn closed(game: &Berkeley, firsts: &[Reached]) -> Overlay {
    let help = "Cells on which a node was expanded. The hint is that of the first.";
    let mut closed = Overlay::new("Closed", Ink::Sky, Glyph::Wash, help);
    for node in firsts {
        let mark = closed.glyph_at(game.maze.cell(node.spot));
        closed.push(
            mark.hint(node.describe(game))
                .during(node.closing_step()..u32::MAX),
        );
    }
    closed
}

/// Adds a step for each expansion, with the open nodes and the node being expanded.
pub(super) fn replay(game: &Berkeley, nodes: &[Reached], trace: &mut Trace) {
    let mut open = Overlay::new(
        "Open",
        Ink::Orange,
        Glyph::Frame,
        "Nodes that are reached but not yet expanded.",
    );
    let mut current = Overlay::new(
        "Expanding",
        Ink::Pink,
        Glyph::Ring,
        "The node being expanded, in a replay.",
    );
    let mark = |overlay: &mut Overlay, node: &Reached, steps| {
        let glyph = overlay.glyph_at(game.maze.cell(node.spot));
        overlay.push(glyph.hint(node.describe(game)).during(steps));
    };
    let replayed = nodes.iter().filter(|node| node.closing_step() < MAX_STEPS);
    for node in replayed.sorted_by_key(|node| node.closing_step()) {
        let step = trace.steps.len() as u32;
        trace.steps.push(format!("Expand {}", node.describe(game)));
        mark(&mut current, node, step..step + 1);
    }
    let skipped = nodes
        .iter()
        .filter(|node| node.closing_step() == MAX_STEPS)
        .count();
    trace.steps.push(match skipped {
        0 => "The search has ended".to_owned(),
        _ => format!(
            "The search has ended, after {} more nodes",
            grouped(skipped as u64)
        ),
    });

    let last_step = trace.steps.len() as u32 - 1;
    let still_open = nodes.iter().filter(|node| node.visit.closed_at.is_none());
    for node in still_open.unique_by(|node| node.spot) {
        mark(&mut open, node, last_step..u32::MAX);
    }
    for node in nodes {
        if (1..=last_step).contains(&node.visit.opened_at) {
            let steps = node.visit.opened_at - 1..node.closing_step().min(last_step);
            mark(&mut open, node, steps);
        }
    }
    trace.overlay(open);
    trace.overlay(current);
}
