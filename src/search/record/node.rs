//! One node of a recorded search. A state that is reached by two paths has two nodes.

use serde::{Deserialize, Serialize};

use super::label::Label;
use crate::search::event::{Reason, Role};
use crate::search::window::Bound;

/// A node's index in the order of generation.
pub type NodeId = u32;

/// The node at which the search begins.
pub const ROOT: NodeId = 0;

/// The step of an event that never happens.
pub(super) const NEVER: u32 = u32::MAX;

/// A node of a [`Record`](super::Record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedNode {
    /// The root is its own parent.
    pub parent: NodeId,
    /// In a tree, the parent's next child, or [`ROOT`] if there is none.
    pub(super) next_sibling: NodeId,
    /// The number of edges from the root.
    pub depth: u32,
    /// The move that leads to it, and its cell.
    pub label: Label,
    /// The step at which it is generated.
    pub generated_at: u32,
    /// The step at which it leaves the frontier, or backs its value up.
    pub left_at: u32,
    /// How its value comes from its children's. A leaf has no role.
    pub role: Option<Role>,
    /// Whether its value is exact.
    pub bound: Bound,
    /// Why the search went no further from it.
    pub reason: Option<Reason>,
    /// Whether it left the frontier because a cheaper path to its state was found.
    pub is_replaced: bool,
    /// The cost of the path to it.
    pub g: Figure,
    /// The estimate of the cost from it to a goal.
    pub h: Figure,
    /// In a frontier it is f, and in a tree the value that is backed up.
    pub value: Figure,
}

/// A number that may be missing, in half the size of an `Option<f64>`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Figure(f64);

impl RecordedNode {
    pub(super) fn new(parent: NodeId, depth: u32, label: Label, generated_at: u32) -> Self {
        Self {
            parent,
            next_sibling: ROOT,
            depth,
            label,
            generated_at,
            left_at: NEVER,
            role: None,
            bound: Bound::Exact,
            reason: None,
            is_replaced: false,
            g: None.into(),
            h: None.into(),
            value: None.into(),
        }
    }

    /// Whether it is in the frontier at `step`, or in a tree still being searched.
    pub fn is_open(&self, step: u32) -> bool {
        (self.generated_at..self.left_at).contains(&step)
    }

    /// Whether it has been expanded by `step`, or in a tree searched to the end.
    pub fn is_closed(&self, step: u32) -> bool {
        self.left_at <= step && !self.is_replaced
    }
}

impl Figure {
    /// The number, if there is one.
    pub fn get(self) -> Option<f64> {
        (!self.0.is_nan()).then_some(self.0)
    }
}

impl From<Option<f64>> for Figure {
    fn from(number: Option<f64>) -> Self {
        Self(number.unwrap_or(f64::NAN))
    }
}

impl From<f64> for Figure {
    fn from(number: f64) -> Self {
        Self(number)
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_million_nodes_fit_in_sixty_megabytes() {
        assert!(size_of::<super::RecordedNode>() <= 56);
    }
}
