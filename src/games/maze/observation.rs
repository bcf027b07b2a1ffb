//! A maze as planes: the walls, the walker, the goal, and one for each cost from 2 to 9.

use super::grid::{WALL, number};
use super::solver::Solver;
use super::{Maze, State};
use crate::model::{Observable, Planes};

impl Observable for Maze {
    const STEPS_COST_POINTS: bool = true;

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

    /// The exact cost so far, negated. The goal pays back the cost of a cheapest path, so that
    /// such a path beats any wandering, however costly it is and however short the episode.
    fn points(&self, state: &State) -> f64 {
        if state.cell != self.goal {
            return -state.cost();
        }
        let least = Solver::new(self.grid.clone()).least_cost(self.start, self.goal);
        least.map_or(0.0, number) - state.cost()
    }

    /// As much as the costliest step, so that standing still is never cheaper than walking,
    /// whatever the agent's discount factor.
    fn wasted_step_cost(&self) -> f64 {
        number(self.grid.costliest_step())
    }
}
