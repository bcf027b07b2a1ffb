//! The Berkeley game as planes: wall, dot, capsule, Pac-Man, ghost and scared ghost.

use super::{Berkeley, State, level};
use crate::model::{Observable, Planes};

impl Observable for Berkeley {
    const STEPS_COST_POINTS: bool = true;
    const LARGEST_GENERATED: Option<[usize; 2]> = Some(level::LARGEST_GENERATED);

    fn shape(&self) -> [usize; 3] {
        [6, self.maze.height(), self.maze.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(0, self.maze.walls());
        planes.mark(1, self.dots(state));
        planes.mark(2, self.capsules(state));
        planes.mark(3, [self.pacman(state)]);
        for (cell, scared_moves) in self.ghosts(state) {
            let plane = if scared_moves == 0 { 4 } else { 5 };
            planes.mark(plane, [cell]);
        }
    }
}
