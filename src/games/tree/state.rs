//! A node of the tree, and the branches from it.

/// The branch to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Towards the leaves with lower numbers.
    Left,
    /// Towards the leaves with higher numbers.
    Right,
}

impl Action {
    pub(super) const fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A node of the tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The moves made from the root.
    pub(super) ply: u32,
    /// The node's number within its ply, from 0 at the left. Its bits are the moves, the first highest.
    pub(super) place: usize,
}

impl State {
    #[inline]
    pub(super) fn child(self, action: Action) -> Self {
        Self {
            ply: self.ply + 1,
            place: 2 * self.place + action as usize,
        }
    }

    /// The node at `ply` on the way from the root to this one.
    pub(super) fn ancestor(self, ply: u32) -> Self {
        Self {
            ply,
            place: self.place >> (self.ply - ply),
        }
    }

    /// The nodes at `ply` that lie under this one, from the left.
    pub(super) fn descendants(self, ply: u32) -> impl Iterator<Item = Self> {
        let levels = ply - self.ply;
        (self.place << levels..(self.place + 1) << levels).map(move |place| Self { ply, place })
    }

    /// The move made at `ply` on the way from the root to this node.
    pub(super) fn move_at(self, ply: u32) -> Action {
        Action::BOTH[self.ancestor(ply + 1).place % 2]
    }

    /// The letters of the moves from the root.
    pub(super) fn path(self) -> String {
        (0..self.ply)
            .map(|ply| self.move_at(ply).letter())
            .collect()
    }
}
