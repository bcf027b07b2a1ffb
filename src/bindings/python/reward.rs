//! What a learning agent is paid for a step.
//!
//! The reward is the change in the game's points (`Observable::points`), with a bonus at the end.

use crate::model::Outcome;

/// The number of steps after which a win's bonus is three quarters of the full one.
const USUAL_STEPS: f64 = 100.0;

/// What the end of an episode adds to its last reward.
#[derive(Clone, Copy)]
pub struct Bonuses {
    /// For a win.
    pub win: f64,
    /// For a loss.
    pub loss: f64,
}

impl Bonuses {
    /// The bonus for `outcome`, which came with step number `steps`, counted from 1.
    ///
    /// Where steps are free, a slower win gets less, down to half. A cost for each step would also
    /// favour speed, but over a long episode it would make an early death pay better than survival.
    pub(super) fn of(self, outcome: Option<Outcome>, steps: usize, steps_cost_points: bool) -> f64 {
        match outcome {
            Some(Outcome::Win) if steps_cost_points => self.win,
            Some(Outcome::Win) => {
                let speed = USUAL_STEPS / (USUAL_STEPS + (steps - 1) as f64);
                self.win * (1.0 + speed) / 2.0
            }
            Some(Outcome::Loss) => self.loss,
            _ => 0.0,
        }
    }
}
