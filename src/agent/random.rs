//! The `random` agent, which every game has as a baseline.

use super::{Agent, Turn};
use crate::model::Game;

#[derive(Clone)]
pub(crate) struct Random;

impl<G: Game> Agent<G> for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn about(&self) -> &str {
        "Plays a uniformly random legal action, but never gives up."
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        turn.dice.pick(&turn.game.actions_to_explore(turn.state))
    }
}
