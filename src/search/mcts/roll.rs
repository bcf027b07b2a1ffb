//! One outcome of a tick's random draws, stored so that it can be replayed.

use crate::model::{Chance, Dice, Game, mix};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    /// The seed that reproduces these draws.
    seed: u32,
    /// A hash of the draws.
    draws: u32,
    /// The number of equally likely outcomes, or 0 if that overflows.
    outcomes: u32,
}

impl Roll {
    /// Plays `action` with random numbers from `seed`. Gives `None` if the rules drew none.
    #[inline]
    pub(super) fn play<G: Game>(
        game: &G,
        state: &mut G::State,
        action: G::Action,
        seed: u32,
    ) -> Option<Self> {
        let mut dice = None;
        let mut draws = 0;
        let mut outcomes = 1_u32;
        game.step(state, action, &mut |bound| {
            let dice = dice.get_or_insert_with(|| Dice::new(seed.into()));
            let draw = dice.below(bound);
            draws = mix(draws ^ u64::from(draw));
            outcomes = outcomes.checked_mul(bound).unwrap_or(0);
            draw
        });
        (outcomes != 1).then_some(Self {
            seed,
            draws: draws as u32,
            outcomes,
        })
    }

    /// Plays `action` with the same random draws again.
    pub(super) fn replay<G: Game>(self, game: &G, state: &mut G::State, action: G::Action) {
        game.step(state, action, &mut Dice::new(self.seed.into()));
    }

    pub(super) fn is_same(self, other: Self) -> bool {
        self.draws == other.draws
    }

    /// The probability of this outcome, or 0 if it is too small to compute.
    pub fn probability(self) -> f64 {
        match self.outcomes {
            0 => 0.0,
            outcomes => 1.0 / f64::from(outcomes),
        }
    }
}
