//! The [`Agent`] trait, the inputs and explanation of a decision, and [`decide`] for testing one.

mod decision;
mod event;
mod mcts;
mod plan;
mod random;
mod trace;
mod turn;

pub use decision::{Decision, decide};
pub use event::Event;
pub(crate) use mcts::Mcts;
pub use plan::Plan;
pub(crate) use random::Random;
pub use trace::Trace;
pub(crate) use trace::{ActionValue, Diagram};
pub(crate) use turn::Report;
pub use turn::Turn;

use crate::model::Game;
use crate::params::Param;

/// A player of the game `G`.
///
/// The value is the agent's memory. It is cloned before decisions so that it can rewind with the
/// game, so keep large tables behind an `Arc` or in a persistent collection. Someone else may have
/// played since the last decision, and the settings may have changed.
///
/// A decision may depend only on the memory and the [`Turn`], and never on whether it is watched.
pub trait Agent<G: Game>: Clone + Send + Sync + 'static {
    /// The name that `--agent` and the panel use.
    fn name(&self) -> &str;

    /// One sentence on how it plays.
    fn about(&self) -> &str;

    /// The parameters. Each becomes a control in the window and a key of `--set`.
    fn params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// Chooses a legal action. The game has not ended.
    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action;
}
