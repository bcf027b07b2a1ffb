//! A maze as planes: the walls, the walker, the goal, and one for each cost from 2 to 9.

use super::grid::WALL;
use super::{Maze, State};
use crate::model::{Observe, Planes};

impl Observe for Maze {
    fn shape(&self) -> [usize; 3] {
        [11, self.grid.height, self.grid.width]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(1, [state.cell]);
        planes.mark(2, [self.goal]);
        for cell in self.grid.cells() {
            match self.grid.terrain(cell) {
                WALL => planes.mark(0, [cell]),
                1 => {}
                cost => planes.mark(usize::from(cost) + 1, [cell]),
            }
        }
    }
}
