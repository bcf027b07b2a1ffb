//! A game tree of any shape with a score on each leaf, for watching alpha-beta node by node.
//!
//! The maximiser wants a high leaf and the minimiser a low one, and a chance node picks at
//! random. Each branch has one [`Action`].

mod action;
mod agents;
mod analysis;
mod findings;
mod game;
mod hotspots;
mod layout;
mod level;
mod migration;
mod outline;
mod overlays;
mod reading;
mod rules;
mod state;
mod structure;
#[cfg(test)]
mod tests;
mod view;
mod writing;

pub use action::Action;
pub use game::Tree;
pub(crate) use level::{MAX_DEPTH, Options};
pub(crate) use outline::Outline;
pub use state::State;
pub(crate) use structure::MOST_BRANCHES;

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Tree>()
        .with(agents::Minimax)
        .respelling(migration::respell)
}
