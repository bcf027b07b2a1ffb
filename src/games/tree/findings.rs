//! What one search of a whole tree learnt of each node, and which branches it cut.

use super::analysis::Analysis;
use super::structure::{Id, ROOT, Structure};
use super::{State, Tree};
use crate::search::event::{Edge, SearchEvent};
use crate::search::window::{Bound, Pruning};
use crate::search::{Budget, Budgeted, Observer};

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
        let mut collector = Collector {
            structure: &tree.structure,
            budget: Budget::unlimited(),
            current: ROOT,
            nodes: Vec::new(),
            pruned: Vec::new(),
        };
        let analysis = tree.analyse(State::at(ROOT), pruning, &mut collector);
        Self {
            analysis: analysis.expect("only a budget stops a search"),
            nodes: collector.nodes,
            pruned: collector.pruned,
        }
    }
}

/// Collects the findings. Unlike a record, it has no cap on the number of nodes.
struct Collector<'a> {
    structure: &'a Structure,
    budget: Budget,
    current: Id,
    nodes: Vec<(Id, Finding)>,
    pruned: Vec<Id>,
}

impl Budgeted for Collector<'_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

impl Observer<State, Id> for Collector<'_> {
    fn is_observing(&self) -> bool {
        true
    }

    fn observe(&mut self, event: SearchEvent<Edge<'_, State, Id>>) {
        match event {
            SearchEvent::Enter(edge) => self.current = edge.action,
            SearchEvent::Refuse(edge, _) => self.pruned.push(edge.action),
            SearchEvent::Leave(Some(value), bound) => {
                self.nodes.push((self.current, Finding { value, bound }));
                self.current = self.structure[self.current].parent;
            }
            _ => {}
        }
    }
}
