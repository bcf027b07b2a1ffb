//! Rollouts: random play from a leaf of the tree, and its return.

use crate::model::{Dice, Game, Outcome};
use crate::search::Budget;

/// How simulations are played and rated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Policy {
    /// UCT's constant, for returns that are scaled to run from 0 to 1.
    pub exploration: f64,
    /// The most ticks of a rollout.
    pub rollout_depth: u64,
    /// What a win adds to the score, and a loss takes from it.
    pub win_reward: f64,
    /// What each tick's delay multiplies a reward by. It is 1 with two players.
    pub discount: f64,
    /// The chance that a rollout repeats its last action. It is 0 with two players.
    pub persistence: f64,
}

impl Policy {
    /// The utility of `state` for the first player. With one player it also subtracts what remains
    /// to be done, since some games give no score for progress.
    #[inline]
    pub(super) fn utility<G: Game>(&self, game: &G, state: &G::State) -> f64 {
        let result = match game.outcome(state) {
            Some(Outcome::Win) => self.win_reward,
            Some(Outcome::Loss) => -self.win_reward,
            _ => 0.0,
        };
        let utility = game.score(state) as f64 + result;
        if G::PLAYERS == 1 {
            utility - f64::from(game.remaining(state))
        } else {
            utility
        }
    }

    /// Plays on at random, and gives the return. With two players that is the utility of the last
    /// state. With one it is the discounted sum of what each tick adds to the utility, up to the
    /// rollout's best moment: random play soon blunders, and a single player need not follow it
    /// there.
    #[inline]
    pub(super) fn rollout<G: Game>(
        &self,
        game: &G,
        state: &mut G::State,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> f64 {
        let most_ticks = self.rollout_depth.min(budget.left());
        let mut ticks = 0;
        let mut previous = None;
        let mut utility = self.utility(game, state);
        let mut weight = 1.0;
        let mut sum = 0.0;
        let mut best = 0.0_f64;
        while ticks < most_ticks && game.outcome(state).is_none() {
            let actions = game.actions_to_explore(state);
            ticks += 1;
            if G::PLAYERS == 2 {
                game.step(state, dice.pick(&actions), dice);
                continue;
            }
            let action = match previous {
                Some(action) if dice.happens(self.persistence) && actions.contains(&action) => {
                    action
                }
                _ => dice.pick(&actions),
            };
            game.step(state, action, dice);
            previous = Some(action);
            let next_utility = self.utility(game, state);
            sum += weight * (next_utility - utility);
            best = best.max(sum);
            utility = next_utility;
            weight *= self.discount;
        }
        budget.charge(ticks);
        if G::PLAYERS == 2 {
            self.utility(game, state)
        } else {
            best
        }
    }
}
