//! A loaded tree.

use super::State;

/// A tree's leaves, and who chooses at its root. That is the first player.
pub struct Tree {
    /// A power of two of them, and at least two.
    pub(super) leaves: Vec<i64>,
    pub(super) max_first: bool,
}

impl Tree {
    /// The scores of the leaves that can still be reached, from the left.
    pub fn leaves(&self, state: &State) -> &[i64] {
        let count = self.leaves.len() >> state.ply;
        &self.leaves[state.place * count..][..count]
    }

    /// Whether the side to move wants a high leaf.
    #[inline]
    pub fn maximises(&self, state: &State) -> bool {
        state.ply.is_multiple_of(2) == self.max_first
    }

    #[inline]
    pub(super) fn depth(&self) -> u32 {
        self.leaves.len().trailing_zeros()
    }

    /// The score of `node`, if it is a leaf.
    #[inline]
    pub(super) fn leaf(&self, node: State) -> Option<i64> {
        (node.ply == self.depth()).then(|| self.leaves[node.place])
    }

    /// Who chooses at `ply`.
    pub(super) fn chooser(&self, ply: u32) -> &'static str {
        if self.maximises(&State { ply, place: 0 }) {
            "MAX"
        } else {
            "MIN"
        }
    }
}
