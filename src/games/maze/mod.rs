//! Plain path-finding on a grid, with terrain costs and four or eight moves.

mod action;
mod agents;
mod check;
mod game;
mod generator;
mod grid;
mod heuristics;
mod migration;
mod pieces;
mod poking;
mod reading;
mod rules;
mod scenario;
mod solver;
mod solving;
#[cfg(test)]
mod tests;
mod view;
mod writing;

pub use action::Action;
pub use game::{Maze, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Maze>()
        .observable::<Maze>()
        .pokeable::<Maze>()
        .with(agents::PathSearch::default())
        .checkable::<Maze>()
        .solvable::<Maze>()
}
