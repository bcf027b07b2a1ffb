//! A whole frame: the scan, and then the timers and the end of the game.

use super::properties::Scheduling;
use super::scan::{FrameEvent, Tally};
use super::state::{Fate, Head};
use super::{Action, AmoebaState, Boulders, Element, Luck, MagicWallState, State};
use crate::model::ignore;

/// The game ends this many scans after the last player's death, so that the explosion is seen.
const SCANS_AFTER_DEATH: u8 = 16;

impl Boulders {
    /// Plays one frame, like [`Game::step`](crate::model::Game::step), but with any [`Luck`].
    #[inline]
    pub fn play_frame(&self, state: &mut State, action: Action, luck: &mut impl Luck) {
        self.play_observed_frame(state, action, luck, &mut ignore);
    }

    #[inline]
    pub(super) fn play_observed_frame(
        &self,
        state: &mut State,
        action: Action,
        luck: &mut impl Luck,
        observe: &mut impl FnMut(FrameEvent),
    ) {
        let tally = self.scan(state, action, luck, observe);
        self.finish_frame(state, tally, observe);
    }

    /// All that follows the scan that counted `tally`.
    #[inline]
    pub(super) fn finish_frame(
        &self,
        state: &mut State,
        tally: Tally,
        observe: &mut impl FnMut(FrameEvent),
    ) {
        // A start map may hold blasts too.
        if (tally.has_new_blasts || state.head.frame == 1) && self.properties.has_short_explosions {
            skip_first_stage_of_blasts(state, observe);
        }
        let head = &mut state.head;
        let frame_time = self
            .properties
            .timing
            .frame_time(tally.load, self.animation_cost);
        let was_live = head.is_live;
        self.judge_amoeba(head, tally);
        self.run_timers(head, frame_time);
        self.count_down_to_hatching(state, frame_time);

        let head = &mut state.head;
        head.scans_without_player = match tally.has_met_player {
            true => 0,
            false => head.scans_without_player.saturating_add(1),
        };
        if head.time_left == 0 {
            head.fate = Fate::OutOfTime;
        } else if tally.has_player_left {
            head.fate = Fate::Escaped;
            let bonus =
                (self.seconds_left(state) as i64).saturating_mul(self.properties.time_value.into());
            state.head.score = state.head.score.saturating_add(bonus);
        } else if was_live && head.scans_without_player >= SCANS_AFTER_DEATH {
            head.fate = Fate::Dead;
        }
    }

    /// The milliseconds that a frame takes in `state`, if nothing explodes.
    pub fn frame_time(&self, state: &State) -> i64 {
        self.properties
            .timing
            .frame_time(state.head.total_cost, self.animation_cost)
    }

    /// About how many frames it is until the inboxes open, or `None` if they never will.
    pub(super) fn frames_until_hatching(&self, state: &State) -> Option<i64> {
        let wait = state.head.until_hatching;
        match self.properties.timing.scheduling {
            _ if state.head.has_hatched => Some(0),
            _ if wait <= 0 => None,
            Scheduling::Milliseconds => Some(wait),
            _ => Some(wait / self.frame_time(state).max(1)),
        }
    }

    #[inline]
    fn judge_amoeba(&self, head: &mut Head, tally: Tally) {
        if head.amoeba == AmoebaState::Awake {
            if !tally.has_free_amoeba {
                head.amoeba = AmoebaState::Enclosed;
            } else if tally.amoeba_cells >= self.properties.amoeba.threshold {
                head.amoeba = AmoebaState::TooBig;
            }
        }
        if self.properties.magic_wall.converts_amoeba && head.magic_wall == MagicWallState::Active {
            head.amoeba = AmoebaState::Enclosed;
        }
    }

    #[inline]
    fn run_timers(&self, head: &mut Head, frame_time: i64) {
        let (amoeba, magic_wall) = (&self.properties.amoeba, &self.properties.magic_wall);
        if head.has_hatched {
            head.time_left = (head.time_left - frame_time).max(0);
        }
        if head.magic_wall == MagicWallState::Active
            && (head.has_hatched || !magic_wall.waits_for_hatching)
        {
            head.magic_wall_time -= frame_time;
            if head.magic_wall_time <= 0 {
                head.magic_wall = MagicWallState::Spent;
            }
        }
        let is_growing =
            head.amoeba == AmoebaState::Awake && (head.has_hatched || !amoeba.waits_for_hatching);
        if amoeba.starts_immediately || is_growing {
            head.amoeba_slow_time = (head.amoeba_slow_time - frame_time).max(0);
            head.is_amoeba_fast |= head.amoeba_slow_time == 0;
        }
    }

    #[inline]
    fn count_down_to_hatching(&self, state: &mut State, frame_time: i64) {
        let head = &mut state.head;
        if head.until_hatching <= 0 {
            return;
        }
        let counts_frames = self.properties.timing.scheduling == Scheduling::Milliseconds;
        head.until_hatching -= if counts_frames { 1 } else { frame_time };
        if head.until_hatching <= 0 {
            (head.has_hatched, head.is_live) = (true, true);
            state.head.quota = state.quota_at_hatching();
        }
    }
}

impl State {
    /// The diamonds that open the exits, or `None` if no number will. A cave may ask for all its
    /// diamonds but a few, and until it hatches this counts those that are on the map now.
    pub fn quota(&self) -> Option<u32> {
        let quota = if self.head.has_hatched {
            self.head.quota
        } else {
            self.quota_at_hatching()
        };
        u32::try_from(quota).ok().filter(|&quota| quota > 0)
    }

    fn quota_at_hatching(&self) -> i32 {
        if self.head.quota > 0 {
            return self.head.quota;
        }
        self.head.quota
            + self
                .cells
                .iter()
                .filter(|element| element.is_diamond())
                .count() as i32
    }
}

#[cold]
fn skip_first_stage_of_blasts(state: &mut State, observe: &mut impl FnMut(FrameEvent)) {
    for (spot, element) in state.cells.iter_mut().enumerate() {
        if matches!(element, Element::Blast1 | Element::DiamondBlast1) {
            *element = element.next_stage();
            observe(FrameEvent::Changed(spot));
        }
    }
}
