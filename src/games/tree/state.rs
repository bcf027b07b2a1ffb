//! A position in the tree.

use super::structure::Id;

/// A node of the tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) node: Id,
}

impl State {
    #[inline]
    pub(super) fn at(node: Id) -> Self {
        Self { node }
    }
}
