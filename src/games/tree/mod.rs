//! A complete binary game tree with a score on each leaf, for watching alpha-beta node by node.
//!
//! Two players take turns to go left or right. The maximiser wants a high leaf and the minimiser a low one.

mod agents;
mod analysis;
mod layout;
mod level;
mod outline;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use level::{MAX_DEPTH, parse_leaves, random_leaves};
pub(crate) use outline::Outline;
pub use rules::{Action, State};

use crate::run::GameKind;

/// A tree's leaves, and who chooses at its root. That is the first player.
pub struct Tree {
    /// A power of two of them, and at least two.
    leaves: Vec<i64>,
    max_first: bool,
}

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Tree>().with(agents::Pruner)
}
