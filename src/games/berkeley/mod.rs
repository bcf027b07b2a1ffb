//! Pac-Man as UC Berkeley's CS188 plays it: a score, capsules, and ghosts that move by chance.
//!
//! Cells count rows from the top, as everywhere in Mazemind. Only what is printed for people and
//! programs uses Berkeley's coordinates, in which y grows upwards.

mod agents;
#[cfg(feature = "ecs")]
pub(crate) mod ecs;
mod features;
mod game;
mod generator;
mod ghosts;
mod level;
mod pacai;
mod phases;
mod poking;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "ecs")]
pub use ecs::Phase;
pub use game::Berkeley;
use game::Policy;
pub use state::{Action, State};
use state::{Ghost, MAX_GHOSTS};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Berkeley>()
        .observable::<Berkeley>()
        .pokeable::<Berkeley>()
        .checkable::<Berkeley>()
        .with(agents::Lookahead::EXPECTIMAX)
        .with(agents::Lookahead::MINIMAX)
        .with(agents::RouteSearch::default())
        .with(agents::Planner::default())
}
