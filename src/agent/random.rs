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
        "Plays a uniformly random legal action."
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        turn.dice.pick(&turn.game.actions(turn.state))
    }
}
