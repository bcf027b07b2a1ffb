//! The discs on the board, and the move that adds one.

use super::board::{Board, COLUMNS};

/// Drops a disc in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(pub(super) u8);

impl Action {
    /// The drop in `column`, if that is from 1 to 7.
    pub fn new(column: u8) -> Option<Self> {
        (1..=COLUMNS).contains(&column).then(|| Self(column - 1))
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> u8 {
        self.0 + 1
    }
}

/// The discs and the order in which they fell. [`ConnectFour`](super::ConnectFour) has the methods
/// that read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) board: Board,
    /// The columns played, three bits each, with the latest lowest.
    history: u128,
}

impl State {
    #[inline]
    pub(super) fn play(&mut self, Action(column): Action) {
        self.board = self.board.after(column);
        self.history = (self.history << 3) | u128::from(column);
    }

    pub(super) fn moves(&self) -> String {
        self.moves_from(1)
    }

    /// The columns played, where the leftmost has the number `first_column`.
    pub(super) fn moves_from(&self, first_column: u8) -> String {
        (0..self.board.discs())
            .rev()
            .map(|age| char::from(b'0' + first_column + ((self.history >> (3 * age)) & 7) as u8))
            .collect()
    }
}
