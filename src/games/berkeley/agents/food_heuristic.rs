//! The names that a heuristic for the food problem may use, and measuring them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::food_state::{Dots, FoodState};
use crate::games::pacman_common::maze::{Distances, Maze, MstFinder, Spot};
use crate::params::formula::{Formula, Language, Preset, Undefined, features};

features! {
    enum Quantity {
        /// The steps to the nearest dot that is left.
        NearestDot = nearest_dot,
        /// The steps to the farthest dot that is left.
        FarthestDot = farthest_dot,
        /// The length of the minimum spanning tree of the dots that are left.
        DotTree = dot_tree,
        /// How many dots are left.
        DotsLeft = dots,
        /// The Manhattan distance to the farthest dot that is left.
        Manhattan = manhattan,
        /// The Manhattan distance to the nearest dot that is left.
        NearestManhattan = nearest_manhattan,
    }
}

pub(super) static LANGUAGE: Language = Language::new(Quantity::FEATURES).with_presets(&[
    Preset::new(
        "tree",
        "nearest_dot + dot_tree",
        "The steps to the nearest dot, plus the dots' spanning tree.",
    ),
    Preset::new("farthest", "farthest_dot", "The steps to the farthest dot."),
    Preset::new(
        "manhattan",
        "manhattan",
        "The Manhattan distance to the farthest dot.",
    ),
    Preset::new(
        "zero",
        "0",
        "No estimate, which makes A* a uniform-cost search.",
    ),
]);

/// A formula, ready to rate the nodes of one food problem.
pub(super) struct Heuristic<'a> {
    formula: &'a Formula,
    maze: &'a Maze,
    targets: Vec<Spot>,
    /// Measured from each target, since they are far fewer than the cells searched.
    distances: Vec<Arc<Distances>>,
    finder: MstFinder<'a>,
    trees: FxHashMap<Dots, u32>,
}

impl<'a> Heuristic<'a> {
    pub fn new(formula: &'a Formula, maze: &'a Maze, targets: &[Spot]) -> Self {
        Self {
            formula,
            maze,
            targets: targets.to_vec(),
            distances: targets.iter().map(|&dot| maze.distances(dot)).collect(),
            finder: MstFinder::new(maze),
            trees: FxHashMap::default(),
        }
    }

    /// It is 0 at a goal, whatever the formula.
    pub fn value(&mut self, (pacman, dots): &FoodState) -> Result<f64, Undefined> {
        if dots.is_empty() {
            return Ok(0.0);
        }
        let steps = || {
            dots.iter()
                .map(|index| u32::from(self.distances[index][*pacman]))
        };
        let spots = || dots.iter().map(|index| self.targets[index]);
        let manhattans =
            || spots().map(|dot| self.maze.cell(dot).manhattan(self.maze.cell(*pacman)));
        self.formula.evaluate(|feature, _| {
            let value = match Quantity::ALL[feature] {
                Quantity::NearestDot => steps().min(),
                Quantity::FarthestDot => steps().max(),
                Quantity::DotTree => {
                    let tree = self.trees.entry(dots.clone());
                    Some(*tree.or_insert_with(|| self.finder.length(spots())))
                }
                Quantity::DotsLeft => Some(dots.len()),
                Quantity::Manhattan => manhattans().max(),
                Quantity::NearestManhattan => manhattans().min(),
            };
            value.unwrap_or_default().into()
        })
    }
}
