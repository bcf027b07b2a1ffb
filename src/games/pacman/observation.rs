//! Pac-Man as planes: wall, dot, Pac-Man, the cell that he faces, ghost, and the cells that they
//! face.

use super::{Pacman, State, level};
use crate::model::{Cell, Direction, Observable, Planes};

impl Observable for Pacman {
    const LARGEST_GENERATED: Option<[usize; 2]> = Some(level::LARGEST_GENERATED);

    fn shape(&self) -> [usize; 3] {
        [6, self.corridors.height(), self.corridors.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        let faced = |(cell, facing): (Cell, Direction)| cell.step(facing);
        let (pacman, facing) = self.pacman(state);
        planes.mark(0, self.corridors.walls());
        planes.mark(1, self.dots(state));
        planes.mark(2, [pacman]);
        planes.mark(3, [pacman.step(facing)]);
        planes.mark(4, self.ghosts(state).map(|(cell, _)| cell));
        planes.mark(5, self.ghosts(state).map(faced));
    }
}
