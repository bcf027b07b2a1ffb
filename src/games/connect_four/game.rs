//! A loaded position, and whose discs are whose.

use super::board::{self, Cells, ROWS};
use super::{Action, State};

/// A position to play Connect Four from. The first player is whoever moves next in it.
pub struct ConnectFour {
    pub(super) start: State,
    /// Whether the first disc on the empty board is red.
    pub(super) red_starts: bool,
    /// Whether the map settled that otherwise than the rule `starts`.
    pub(super) overrules_starts: bool,
    /// The number of the leftmost column in a map.
    pub(super) first_column: u8,
    pub(super) warnings: Vec<String>,
}

impl ConnectFour {
    /// The player (0 or 1) whose disc is in `column` (1 to 7) at `row` (1 to 6, from the bottom).
    pub fn disc(&self, state: &State, column: u8, row: u8) -> Option<usize> {
        let cell = board::cell(
            Action::new(column)?.0,
            row.checked_sub(1).filter(|&row| row < ROWS)?,
        );
        (0..2).find(|&seat| self.discs_of(state, seat) & cell != 0)
    }

    pub(super) fn seat_to_move(&self, state: &State) -> usize {
        (state.board.discs() - self.start.board.discs()) as usize % 2
    }

    pub(super) fn discs_of(&self, state: &State, seat: usize) -> Cells {
        if self.seat_to_move(state) == seat {
            state.board.mover
        } else {
            state.board.waiter
        }
    }

    pub(super) fn is_red(&self, seat: usize) -> bool {
        (self.start.board.discs() as usize + seat).is_multiple_of(2) == self.red_starts
    }
}
