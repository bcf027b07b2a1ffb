//! The planner's own model of chance, under which a cave is deterministic.

use crate::games::boulders::agents::wait_and_steps;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::properties::CERTAIN;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::state::Fate;
use crate::games::boulders::{Action, AmoebaState, Boulders, Element, Luck, Millionths, State};
use crate::model::{Direction, ignore, mix};

/// The ways out of a danger. Waiting comes first, since a plan is easily repaired after it.
pub const ESCAPES: [Action; 5] = wait_and_steps(Direction::ALL);

/// What the planner assumes of the random numbers that it cannot see.
#[derive(Clone, Copy, Debug)]
pub struct Assumptions {
    /// A push succeeds at this try, if its chance is the usual one in four.
    pub push_tries: u32,
    /// Chooses one way in which amoeba and slime might behave.
    pub seed: u64,
    /// How fast the amoeba grows, in per cent of its true speed.
    pub amoeba_speed: u32,
    /// The same for how often things seep through slime.
    pub slime_speed: u32,
}

impl Assumptions {
    /// As `push_tries`, no push ever succeeds.
    pub const NEVER: u32 = u32::MAX;
}

/// A state that the planner expects.
#[derive(Debug)]
pub struct Forecast {
    pub state: State,
    /// The frames in a row for which the player has pushed a boulder in vain.
    pub failed_pushes: u32,
    /// The number of flies on the map.
    pub flies: u32,
}

impl Forecast {
    pub fn new(state: &State) -> Self {
        Self {
            state: state.for_search(),
            failed_pushes: 0,
            flies: count_flies(state),
        }
    }

    #[inline]
    pub fn play(&mut self, cave: &Boulders, action: Action, assumptions: Assumptions) {
        self.play_observed(cave, action, assumptions, &mut ignore);
    }

    #[inline]
    pub fn play_observed(
        &mut self,
        cave: &Boulders,
        action: Action,
        assumptions: Assumptions,
        observe: &mut impl FnMut(FrameEvent),
    ) {
        let mut luck = AssumedLuck {
            assumptions,
            this_try: self.failed_pushes + 1,
            has_failed: false,
            noise: mix(assumptions.seed ^ u64::from(self.state.frame())),
        };
        let mut has_exploded = false;
        cave.play_observed_frame(&mut self.state, action, &mut luck, &mut |event| {
            has_exploded |= matches!(event, FrameEvent::Exploded { .. });
            observe(event);
        });
        if has_exploded {
            self.flies = count_flies(&self.state);
        }
        self.failed_pushes = if luck.has_failed { luck.this_try } else { 0 };
    }

    /// How many more frames fit in the time left, at the present speed.
    pub fn frames_left(&self, cave: &Boulders) -> i64 {
        self.state.time_left() / cave.frame_time(&self.state).max(1)
    }

    /// Whether chance shapes the cave even while the player pushes nothing.
    pub fn is_random(&self, cave: &Boulders) -> bool {
        let has_amoeba = || self.state.cells.contains(&Element::Amoeba);
        (self.state.amoeba() == AmoebaState::Awake && has_amoeba())
            || has_random_slime(cave, &self.state)
    }

    /// Whether the player can stay alive for the next few frames without pushing, by depth-first search.
    pub fn survives(&self, cave: &Boulders, assumptions: Assumptions) -> bool {
        const FRAMES: u32 = 5;
        self.survives_for(
            FRAMES,
            cave,
            Assumptions {
                push_tries: Assumptions::NEVER,
                ..assumptions
            },
        )
    }

    fn survives_for(&self, frames: u32, cave: &Boulders, assumptions: Assumptions) -> bool {
        let mut actions = ESCAPES.into_iter();
        let leads_to_safety = |action| {
            let mut next = self.clone();
            next.play(cave, action, assumptions);
            next.survives_for(frames - 1, cave, assumptions)
        };
        !self.is_lost() && (frames == 0 || self.is_won() || actions.any(leads_to_safety))
    }

    pub fn is_won(&self) -> bool {
        self.state.head.fate == Fate::Escaped
    }

    /// This does not wait for the frames that the game plays after a death.
    #[inline]
    pub fn is_lost(&self) -> bool {
        let head = &self.state.head;
        let is_gone = head.death.is_some() && !self.state.has_player();
        matches!(head.fate, Fate::Dead | Fate::OutOfTime) || (is_gone && !self.is_won())
    }
}

pub fn has_random_slime(cave: &Boulders, state: &State) -> bool {
    !cave.properties.slime.is_predictable && state.cells.contains(&Element::Slime)
}

fn count_flies(state: &State) -> u32 {
    state
        .cells
        .iter()
        .filter(|element| element.is_fly())
        .count() as u32
}

impl Clone for Forecast {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        (self.failed_pushes, self.flies) = (source.failed_pushes, source.flies);
    }
}

/// The luck of one frame. A cell's luck depends only on the frame and the cell, so that the amoeba
/// grows alike in all the states that a search compares.
struct AssumedLuck {
    assumptions: Assumptions,
    this_try: u32,
    has_failed: bool,
    noise: u64,
}

impl AssumedLuck {
    /// Gives a random number below 4 if the chance succeeds. The constants only mix bits.
    #[inline]
    fn draw(&self, spot: Spot, chance: Millionths) -> Option<usize> {
        let bits = (self.noise ^ (spot as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
            .wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((bits >> 34) * u64::from(CERTAIN) < u64::from(chance) << 30)
            .then_some((bits >> 32) as usize % 4)
    }
}

impl Luck for AssumedLuck {
    #[inline]
    fn pushes(&mut self, chance: Millionths) -> bool {
        // A push that is half as likely as usual is given twice the tries.
        let progress = u64::from(self.this_try) * u64::from(chance);
        self.has_failed = chance < CERTAIN
            && progress < u64::from(self.assumptions.push_tries) * u64::from(CERTAIN / 4);
        !self.has_failed
    }

    #[inline]
    fn grows(&mut self, spot: Spot, chance: Millionths) -> Option<Direction> {
        self.draw(spot, chance * self.assumptions.amoeba_speed / 100)
            .map(|index| Direction::ALL[index])
    }

    #[inline]
    fn seeps(&mut self, spot: Spot, chance: Millionths) -> bool {
        self.draw(spot, chance * self.assumptions.slime_speed / 100)
            .is_some()
    }
}
