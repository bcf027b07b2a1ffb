//! Pac-Man as UC Berkeley's CS188 plays it: a score, capsules, and ghosts that move by chance.
//!
//! Cells count rows from the top, as everywhere in Mazemind. Only what is printed for people and
//! programs uses Berkeley's coordinates, in which y grows upwards.

mod agents;
mod features;
mod ghosts;
mod level;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use ghosts::{Ghost, MAX_GHOSTS, Policy};
pub use rules::{Action, State};

use crate::model::maze::Maze;
use crate::run::GameKind;

/// A layout with Berkeley's rules.
pub struct Berkeley {
    maze: Maze,
    /// How many of a state's ghosts are in play.
    ghost_count: usize,
    policy: Policy,
    start: State,
    warnings: Vec<String>,
}

pub(crate) fn kind() -> GameKind {
    let games = GameKind::new::<Berkeley>();
    games
        .with(agents::Lookahead::Expectimax)
        .with(agents::Lookahead::Minimax)
        .with(agents::RouteSearch::default())
}
