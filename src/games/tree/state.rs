//! A position in the tree, and the two actions.

use super::structure::Id;

/// The branch to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The leftmost branch that remains. At a chance node it takes a random branch.
    Left,
    /// Passes that branch over. If only one then remains, it is taken.
    Right,
}

/// A node of the tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) node: Id,
    /// How many of its branches have been passed over. A `u64` avoids a store-forwarding stall when
    /// the state is copied.
    passed: u64,
}

impl State {
    #[inline]
    pub(super) fn at(node: Id) -> Self {
        Self { node, passed: 0 }
    }

    #[inline]
    pub(super) fn passed(self) -> u32 {
        self.passed as u32
    }

    /// The same node, with one more of its branches passed over.
    #[inline]
    pub(super) fn passing(self) -> Self {
        Self {
            passed: self.passed + 1,
            ..self
        }
    }
}
