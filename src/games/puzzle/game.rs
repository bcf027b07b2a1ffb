//! A loaded puzzle, its state and its actions.

use std::sync::OnceLock;

use super::board::Board;

/// The way that the blank goes.
pub type Action = crate::model::Direction;

/// A board to be put in order.
pub struct Puzzle {
    pub(super) start: Board,
    /// The fewest moves from the start, where a short search finds them. It is run when first
    /// asked for.
    pub(super) optimum: OnceLock<Option<u32>>,
}

/// The board and the moves made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) board: Board,
    pub(super) moves: u32,
}

impl State {
    /// The 9, 16 or 25 tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        self.board.tiles()
    }
}
