//! The names that a maze's formulas may use, and measuring them.

use std::f64::consts::SQRT_2;

use Quantity::*;

use super::Maze;
use super::grid::number;
use crate::model::Cell;
use crate::params::formula::{Formula, Language, Preset, Undefined, features};

features! {
    enum Quantity {
        /// Manhattan with four moves and octile with eight, times the least cost if that is under 1.
        Distance = distance,
        /// dx + dy. It overestimates when there are diagonal moves.
        Manhattan = manhattan,
        /// The length of the shortest way with diagonal moves, if nothing is in it.
        Octile = octile,
        /// The length of the straight line to the goal.
        Euclidean = euclidean,
        /// The greater of dx and dy.
        Chebyshev = chebyshev,
        /// The columns between the cell and the goal.
        Columns = dx,
        /// The rows between the cell and the goal.
        Rows = dy,
        /// The least cost of any cell in the maze.
        Cheapest = cheapest,
    }
}

/// The preset whose formula is just one feature.
const fn preset(quantity: Quantity) -> Preset {
    let feature = Quantity::FEATURES[quantity as usize];
    Preset::new(feature.name, feature.name, feature.help)
}

pub(super) static LANGUAGE: Language = Language::new(Quantity::FEATURES).with_presets(&[
    preset(Distance),
    preset(Manhattan),
    preset(Octile),
    preset(Euclidean),
    preset(Chebyshev),
    Preset::new(
        "zero",
        "0",
        "No estimate, which makes A* a uniform-cost search.",
    ),
]);

/// A formula, ready to rate the cells of one maze.
pub(super) struct Heuristic<'a> {
    formula: &'a Formula,
    maze: &'a Maze,
    cheapest: f64,
}

impl<'a> Heuristic<'a> {
    pub fn new(formula: &'a Formula, maze: &'a Maze) -> Self {
        Self {
            formula,
            maze,
            cheapest: number(maze.grid.cheapest),
        }
    }

    /// The least value for any goal.
    pub fn value(&self, cell: Cell) -> Result<f64, Undefined> {
        let mut values = self.maze.goals.iter().map(|&goal| self.towards(goal, cell));
        values.try_fold(f64::INFINITY, |least, value| Ok(least.min(value?)))
    }

    fn towards(&self, goal: Cell, cell: Cell) -> Result<f64, Undefined> {
        let dx = f64::from(cell.x.abs_diff(goal.x));
        let dy = f64::from(cell.y.abs_diff(goal.y));
        let octile = (dx - dy).abs() + SQRT_2 * dx.min(dy);
        self.formula
            .evaluate(|feature, _| match Quantity::ALL[feature] {
                Distance if self.maze.grid.has_diagonals() => octile * self.cheapest.min(1.0),
                Distance => (dx + dy) * self.cheapest.min(1.0),
                Manhattan => dx + dy,
                Octile => octile,
                Euclidean => (dx * dx + dy * dy).sqrt(),
                Chebyshev => dx.max(dy),
                Columns => dx,
                Rows => dy,
                Cheapest => self.cheapest,
            })
    }
}
