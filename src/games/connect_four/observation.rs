//! Connect Four as two planes: the discs of the side to move, and the other side's.

use super::board::{COLUMNS, ROWS, places};
use super::{ConnectFour, State};
use crate::model::{Cell, Observable, Planes};

impl Observable for ConnectFour {
    fn shape(&self) -> [usize; 3] {
        [2, ROWS.into(), COLUMNS.into()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        let cell = |(column, row): (u8, u8)| Cell::new(column.into(), (ROWS - 1 - row).into());
        planes.mark(0, places(state.board.mover).map(cell));
        planes.mark(1, places(state.board.waiter).map(cell));
    }
}
