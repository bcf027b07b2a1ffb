//! The names that a maze's formulas may use, and measuring them.

use std::f64::consts::SQRT_2;

use Quantity::*;

use super::Maze;
use crate::model::Cell;
use crate::params::formula::{Feature, Formula, Language, Preset, Undefined};

/// What a feature measures.
#[derive(Clone, Copy)]
enum Quantity {
    Distance,
    Manhattan,
    Octile,
    Euclidean,
    Chebyshev,
    Columns,
    Rows,
    Cheapest,
}

const DISTANCE: &str =
    "The cost to the goal over plain floor: Manhattan with four moves, and octile with eight.";
const MANHATTAN: &str = "dx + dy. It overestimates when there are diagonal moves.";
const OCTILE: &str = "The length of the shortest way with diagonal moves, if nothing is in it.";
const EUCLIDEAN: &str = "The length of the straight line to the goal.";
const CHEBYSHEV: &str = "The greater of dx and dy.";

const FEATURES: [(Quantity, Feature); 8] = [
    (Distance, Feature::new("distance", &[], DISTANCE)),
    (Manhattan, Feature::new("manhattan", &[], MANHATTAN)),
    (Octile, Feature::new("octile", &[], OCTILE)),
    (Euclidean, Feature::new("euclidean", &[], EUCLIDEAN)),
    (Chebyshev, Feature::new("chebyshev", &[], CHEBYSHEV)),
    (
        Columns,
        Feature::new("dx", &[], "The columns between the cell and the goal."),
    ),
    (
        Rows,
        Feature::new("dy", &[], "The rows between the cell and the goal."),
    ),
    (
        Cheapest,
        Feature::new("cheapest", &[], "The least cost of any cell in the maze."),
    ),
];

pub(super) static LANGUAGE: Language = Language::new(&Feature::all_of(&FEATURES)).with_presets(&[
    Preset::new("distance", "distance", DISTANCE),
    Preset::new("manhattan", "manhattan", MANHATTAN),
    Preset::new("octile", "octile", OCTILE),
    Preset::new("euclidean", "euclidean", EUCLIDEAN),
    Preset::new("chebyshev", "chebyshev", CHEBYSHEV),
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
            cheapest: maze.grid.cheapest().into(),
        }
    }

    pub fn value(&self, cell: Cell) -> Result<f64, Undefined> {
        let dx = f64::from(cell.x.abs_diff(self.maze.goal.x));
        let dy = f64::from(cell.y.abs_diff(self.maze.goal.y));
        let octile = (dx - dy).abs() + SQRT_2 * dx.min(dy);
        self.formula
            .evaluate(|feature, _| match FEATURES[feature].0 {
                Distance if self.maze.grid.has_diagonals => octile,
                Distance | Manhattan => dx + dy,
                Octile => octile,
                Euclidean => (dx * dx + dy * dy).sqrt(),
                Chebyshev => dx.max(dy),
                Columns => dx,
                Rows => dy,
                Cheapest => self.cheapest,
            })
    }
}
