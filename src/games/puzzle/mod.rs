//! The sliding puzzle, on boards of 3 x 3, 4 x 4 and 5 x 5.

mod agents;
mod board;
mod check;
mod game;
mod heuristics;
mod level;
mod observation;
mod patterns;
mod rules;
mod slide;
mod solver;
#[cfg(test)]
mod tests;
mod view;

use board::Board;
pub use game::{Action, Puzzle, State};
pub(crate) use solver::answer;

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Puzzle>()
        .observed::<Puzzle>()
        .with(agents::Greedy::default())
        .with(agents::Planner::new(agents::Algorithm::AStar))
        .with(agents::Planner::new(agents::Algorithm::IdaStar))
        .checked_by(check::check)
}
