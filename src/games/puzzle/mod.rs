//! The sliding puzzle, on rectangles of up to 25 cells and with any goal.

mod agents;
mod board;
mod check;
mod game;
mod goal;
mod heuristics;
mod level;
mod migration;
mod patterns;
mod reading;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod tiles;
mod view;
mod words;

use board::Board;
pub use game::{Action, Puzzle, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Puzzle>()
        .observable::<Puzzle>()
        .with(agents::Greedy::default())
        .with(agents::Planner::new(agents::Algorithm::AStar))
        .with(agents::Planner::new(agents::Algorithm::IdaStar))
        .checkable::<Puzzle>()
        .solvable::<Puzzle>()
}
