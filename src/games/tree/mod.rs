//! A complete binary game tree with a score on each leaf, for watching alpha-beta node by node.
//!
//! Two players take turns to go left or right. The maximiser wants a high leaf and the minimiser a low one.

mod agents;
mod analysis;
mod game;
mod layout;
mod level;
mod outline;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use game::Tree;
pub(crate) use level::{MAX_DEPTH, parse_leaves, random_leaves};
pub(crate) use outline::Outline;
pub use state::{Action, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Tree>().with(agents::Minimax)
}
