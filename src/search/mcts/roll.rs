//! One way that a tick's dice can fall, kept so that it can be played again.

use crate::model::{Chance, Dice, Game, mix};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    /// Seeds dice that fall this way.
    seed: u32,
    /// A hash of the draws.
    draws: u32,
    /// The roll is one of this many equally likely ones, or of too many to count if this is 0.
    ways: u32,
}

impl Roll {
    /// Plays `action` with dice from `seed`. Gives `None` if the rules left nothing to chance.
    #[inline]
    pub(super) fn play<G: Game>(
        game: &G,
        state: &mut G::State,
        action: G::Action,
        seed: u32,
    ) -> Option<Self> {
        let mut dice = None;
        let mut draws = 0;
        let mut ways = 1_u32;
        game.step(state, action, &mut |bound| {
            let dice = dice.get_or_insert_with(|| Dice::new(seed.into()));
            let draw = dice.below(bound);
            draws = mix(draws ^ u64::from(draw));
            ways = ways.checked_mul(bound).unwrap_or(0);
            draw
        });
        (ways != 1).then_some(Self {
            seed,
            draws: draws as u32,
            ways,
        })
    }

    /// Plays `action` with the dice falling as they did.
    pub(super) fn replay<G: Game>(self, game: &G, state: &mut G::State, action: G::Action) {
        game.step(state, action, &mut Dice::new(self.seed.into()));
    }

    pub(super) fn is_same(self, other: Self) -> bool {
        self.draws == other.draws
    }

    /// How likely the dice are to fall this way, or 0 if that is too small to count.
    pub fn probability(self) -> f64 {
        match self.ways {
            0 => 0.0,
            ways => 1.0 / f64::from(ways),
        }
    }
}
