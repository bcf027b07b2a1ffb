//! A loaded position, its state and its actions.

use super::board::{self, Board, COLUMNS, Cells, ROWS};
use crate::model::Game;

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

/// The discs and the order in which they fell. [`ConnectFour`] has the methods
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

/// A position to play Connect Four from. The first player is whoever moves next in it.
pub struct ConnectFour {
    pub(super) start: State,
    /// Whether the first disc on the empty board is red.
    pub(super) red_starts: bool,
    /// Whether the map has a different colour start than the rule `starts` does.
    pub(super) overrules_starts: bool,
    /// The number of the leftmost column in a map.
    pub(super) first_column: u8,
    pub(super) reading: String,
    pub(super) warnings: Vec<String>,
}

impl ConnectFour {
    /// The player (0 or 1) whose disc is in `column` (1 to 7) at `row` (1 to 6, from the bottom).
    pub fn disc(&self, state: &State, column: u8, row: u8) -> Option<usize> {
        let row = row.checked_sub(1).filter(|&row| row < ROWS)?;
        let cell = board::cell(Action::new(column)?.0, row);
        (0..2).find(|&seat| self.discs_of(state, seat) & cell != 0)
    }

    pub(super) fn discs_of(&self, state: &State, seat: usize) -> Cells {
        if self.player(state) == seat {
            state.board.mover
        } else {
            state.board.waiter
        }
    }

    pub(super) fn is_red(&self, seat: usize) -> bool {
        (self.start.board.discs() as usize + seat).is_multiple_of(2) == self.red_starts
    }
}
