//! The sliding puzzle, on boards of 3 x 3, 4 x 4 and 5 x 5.

mod agents;
mod board;
mod check;
mod heuristics;
mod level;
mod patterns;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod view;

use std::sync::OnceLock;

use board::Board;
pub use rules::State;
pub(crate) use solver::answer;

use crate::run::GameKind;

/// The way that the blank goes.
pub type Action = crate::model::Direction;

/// A board to be put in order.
pub struct Puzzle {
    start: Board,
    /// The fewest moves from the start, where a short search finds them. It is run when first asked for.
    optimum: OnceLock<Option<u32>>,
}

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Puzzle>()
        .with(agents::Greedy::default())
        .with(agents::Planner::new(agents::Algorithm::AStar))
        .with(agents::Planner::new(agents::Algorithm::IdaStar))
        .checked_by(check::check)
}
