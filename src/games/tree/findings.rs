//! What one search of a whole tree learnt of each node, and which branches it cut.

use super::analysis::Analysis;
use super::structure::{Id, ROOT, Structure};
use super::{State, Tree};
use crate::search::Budget;
use crate::search::event::{Edge, Event};
use crate::search::window::{Bound, Pruning};

/// The value that a node backed up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finding {
    pub value: f64,
    pub bound: Bound,
}

pub(super) struct Findings {
    pub analysis: Analysis,
    /// Each node that was searched, after its children.
    pub nodes: Vec<(Id, Finding)>,
    /// The branches that were skipped, from the left.
    pub pruned: Vec<Id>,
}

impl Finding {
    pub fn show(self, structure: &Structure) -> String {
        format!("{}{}", self.bound.sign(), structure.show(self.value))
    }
}

impl Findings {
    pub fn new(tree: &Tree, pruning: Pruning) -> Self {
        let mut nodes = Vec::new();
        let mut pruned = Vec::new();
        let mut current = ROOT;
        let mut observe = |event: Event<Edge<'_, State, Id>>| match event {
            Event::Enter(edge) => current = edge.action,
            Event::Refuse(edge, _) => pruned.push(edge.action),
            Event::Leave(Some(value), bound) => {
                nodes.push((current, Finding { value, bound }));
                current = tree.structure[current].parent;
            }
            _ => {}
        };
        let analysis = tree.analyse(
            State::at(ROOT),
            pruning,
            &mut Budget::unlimited(),
            &mut observe,
        );
        Self {
            analysis: analysis.expect("only a budget stops a search"),
            nodes,
            pruned,
        }
    }
}
