//! Random play from a leaf of the tree, and what it is worth.

use crate::model::{Chance, Dice, Game, Outcome};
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
    /// How good `state` is for the first player. A lone player also gains by having less left to
    /// do, since some games give no score for that.
    #[inline]
    pub(super) fn worth<G: Game>(&self, game: &G, state: &G::State) -> f64 {
        let result = match game.outcome(state) {
            Some(Outcome::Win) => self.win_reward,
            Some(Outcome::Loss) => -self.win_reward,
            _ => 0.0,
        };
        let worth = game.score(state) as f64 + result;
        if G::PLAYERS == 1 {
            worth - f64::from(game.remaining(state))
        } else {
            worth
        }
    }

    /// Plays on at random, and gives the return. With two players that is the worth of the last
    /// state. With one it is the discounted sum of what each tick adds to the worth, up to the
    /// rollout's best moment: random play soon blunders, and a lone player need not follow it there.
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
        let mut worth = self.worth(game, state);
        let mut weight = 1.0;
        let mut sum = 0.0;
        let mut best = 0.0_f64;
        while ticks < most_ticks && game.outcome(state).is_none() {
            let actions = game.actions(state);
            ticks += 1;
            if G::PLAYERS == 2 {
                game.step(state, dice.pick(&actions), dice);
                continue;
            }
            let action = match previous {
                Some(action) if self.persists(dice) && actions.contains(&action) => action,
                _ => dice.pick(&actions),
            };
            game.step(state, action, dice);
            previous = Some(action);
            let next_worth = self.worth(game, state);
            sum += weight * (next_worth - worth);
            best = best.max(sum);
            worth = next_worth;
            weight *= self.discount;
        }
        budget.charge(ticks);
        if G::PLAYERS == 2 {
            self.worth(game, state)
        } else {
            best
        }
    }

    fn persists(&self, dice: &mut Dice) -> bool {
        const STEPS: u32 = 1 << 16;
        f64::from(dice.below(STEPS)) < self.persistence * f64::from(STEPS)
    }
}
