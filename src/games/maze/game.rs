//! A loaded maze, and its state.

use super::grid::{Cost, Grid, WALL, number};
use crate::model::Cell;

/// A grid with a start and one or more goals.
pub struct Maze {
    pub(super) grid: Grid,
    pub(super) start: Cell,
    pub(super) goals: Vec<Cell>,
    /// Without a path, the game is lost before it begins.
    pub(super) has_path: bool,
    /// How its map was read, in a line.
    pub(super) reading: String,
    pub(super) is_moving_ai: bool,
}

/// Where the walker stands, and what the way there has cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) cell: Cell,
    pub(super) cost: Cost,
}

impl Maze {
    pub(super) fn new(grid: Grid, start: Cell, goals: Vec<Cell>) -> Self {
        Self {
            has_path: grid.connects(start, &goals),
            grid,
            start,
            goals,
            reading: String::new(),
            is_moving_ai: false,
        }
    }

    /// The number of columns and rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.grid.width, self.grid.height)
    }

    /// The cell to reach, or the first of several.
    pub fn goal(&self) -> Cell {
        self.goals[0]
    }

    /// The cells of which any one must be reached.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The cost of a straight step into `cell`, or `None` for a wall.
    pub fn entry_cost(&self, cell: Cell) -> Option<f64> {
        let cost = self.grid.terrain(cell);
        (cost != WALL).then(|| number(cost))
    }
}

impl State {
    /// Where the walker stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The cost of the steps so far.
    pub fn cost(&self) -> f64 {
        number(self.cost)
    }
}
