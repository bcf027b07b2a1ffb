//! A game tree of any shape with a score on each leaf, for watching alpha-beta node by node.
//!
//! The maximiser wants a high leaf and the minimiser a low one, and a chance node picks at
//! random. Play is always a choice of [`Action::Left`] or [`Action::Right`]: of more than two
//! branches, left takes the first that remains and right passes it over.

mod agents;
mod analysis;
mod findings;
mod game;
mod hotspots;
mod layout;
mod level;
mod outline;
mod overlays;
mod rules;
mod state;
mod structure;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod writing;

pub use game::Tree;
pub(crate) use level::{MAX_DEPTH, Options};
pub(crate) use outline::Outline;
pub use state::{Action, State};
pub(crate) use structure::MOST_BRANCHES;

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Tree>().with(agents::Minimax)
}
