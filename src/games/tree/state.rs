//! Where play stands in the tree, and the two ways on.

use super::structure::Id;

/// The branch to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The leftmost branch that remains. At a chance node it rolls the dice.
    Left,
    /// Passes that branch over. If only one then remains, it is taken.
    Right,
}

/// A node of the tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) node: Id,
    /// How many of its branches have been passed over.
    pub(super) passed: u32,
}

impl State {
    #[inline]
    pub(super) fn at(node: Id) -> Self {
        Self { node, passed: 0 }
    }
}
