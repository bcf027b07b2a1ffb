//! A loaded maze, and its state.

use super::grid::{Cost, Grid, WALL, number};
use crate::model::Cell;

/// A grid with a start and a goal.
pub struct Maze {
    pub(super) grid: Grid,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// Without a path, the game is lost before it begins.
    pub(super) has_path: bool,
    pub(super) warnings: Vec<String>,
}

/// Where the walker stands, and what the way there has cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) cell: Cell,
    pub(super) cost: Cost,
}

impl Maze {
    /// The number of columns and rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.grid.width, self.grid.height)
    }

    /// The cell to reach.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The cost of a straight step into `cell`, from 1 to 9, or `None` for a wall.
    pub fn entry_cost(&self, cell: Cell) -> Option<u8> {
        Some(self.grid.terrain(cell)).filter(|&cost| cost != WALL)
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
