//! The puzzle as a plane for each tile, the blank's first.

use super::{Puzzle, State};
use crate::model::{Observable, Planes};

impl Observable for Puzzle {
    fn shape(&self) -> [usize; 3] {
        [self.start.area(), self.start.height(), self.start.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        for (at, &tile) in state.tiles().iter().enumerate() {
            planes.plane(tile.into())[at] = 1;
        }
    }
}
