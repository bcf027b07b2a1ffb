//! Checks a planned action against many forecasts of random slime. The plan was made under only one,
//! and may lead under a boulder that is free to seep through at any moment.

use super::forecast::{Assumptions, ESCAPES, Forecast, has_random_slime};
use crate::games::boulders::agents::states_per_frame;
use crate::games::boulders::{Action, Boulders, State};
use crate::model::Dice;
use crate::search::Budget;

const SAMPLES: u32 = 32;
/// About how many frames one sample simulates.
const FRAMES_PER_SAMPLE: usize = 8;
/// Each refusal adds this much to the impatience, and each other frame takes 1 away.
const REFUSAL: u32 = 4;
/// The impatience at which the player accepts death in one more sample.
const IMPATIENCE_PER_SAMPLE: u32 = 16;

#[derive(Clone, Default)]
pub struct RiskCheck {
    /// Some caves cannot be won without a risk, so the accepted risk grows with recent refusals.
    impatience: u32,
}

impl RiskCheck {
    /// The action to play instead of `planned`, if that is too risky.
    pub fn safer_action(
        &mut self,
        cave: &Boulders,
        state: &State,
        planned: Action,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Option<Action> {
        if !has_random_slime(cave, state) || !state.has_player() {
            return None;
        }
        let start = Forecast::new(state);
        let seed = u64::from(dice.bits()) << 32;
        let mut deaths = |action| {
            budget.charge((SAMPLES as usize * FRAMES_PER_SAMPLE * states_per_frame(state)) as u64);
            deaths(cave, &start, action, seed)
        };
        let excess = deaths(planned).saturating_sub(self.impatience / IMPATIENCE_PER_SAMPLE);
        let safer = ESCAPES
            .into_iter()
            .filter(|_| excess > 0)
            .map(|action| (deaths(action), action))
            .min_by_key(|&(deaths, _)| deaths)
            .filter(|&(deaths, _)| deaths < excess);
        self.impatience = match safer {
            Some(_) => self.impatience + REFUSAL,
            None => self.impatience.saturating_sub(1),
        };
        safer.map(|(_, action)| action)
    }
}

/// In how many samples the player cannot survive the few frames after `action`. Most samples have
/// faster slime than the real one, so that a rare danger shows too.
fn deaths(cave: &Boulders, start: &Forecast, action: Action, seed: u64) -> u32 {
    let is_deadly = |&sample: &u32| {
        let assumptions = Assumptions {
            push_tries: Assumptions::NEVER,
            seed: seed ^ u64::from(sample) << 24,
            amoeba_speed: 100,
            slime_speed: 100 << (sample % 4),
        };
        let mut next = start.clone();
        next.play(cave, action, assumptions);
        !next.survives(cave, assumptions)
    };
    (0..SAMPLES).filter(is_deadly).count() as u32
}
