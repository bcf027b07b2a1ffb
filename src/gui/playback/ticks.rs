//! Time passing: when a tick is due, what is played in it, and when the agents are asked.

use std::time::Duration;

use super::side::{Move, Side, Thinking};
use super::state::Playback;

use crate::scene::Effect;
use crate::search::record::Record;

/// How long a recording waits for the explanation of its next tick.
const PATIENCE: Duration = Duration::from_millis(80);
const SECONDS_BEFORE_LOOPING: f32 = 3.0;

impl Playback {
    /// Whether anything would change in the next frame without the user's doing.
    pub fn is_busy(&self) -> bool {
        let effects_end = 1.0 + Effect::LONGEST * self.setup().game.look.pace;
        let has_effects = self.clock.motion.is_some_and(|motion| motion < effects_end);
        let is_running = self.clock.is_playing || self.clock.step_wanted;
        let goes_on = is_running && self.sides.iter().all(|side| self.is_ready(side));
        goes_on || has_effects || !self.has_thought() || self.is_replaying_search()
    }

    fn is_replaying_search(&self) -> bool {
        self.clock.is_playing && self.is_within_search()
    }

    fn is_ready(&self, side: &Side) -> bool {
        side.has_ended() || self.next_move(side).is_some()
    }

    /// What the side plays next, or `None` if it has ended or must be waited for.
    fn next_move(&self, side: &Side) -> Option<Move> {
        if let Some(action) = side.recorded_action() {
            let has_waited = side
                .thinking_progress()
                .is_some_and(|(age, _)| age > PATIENCE);
            return (side.has_thought() || has_waited).then_some(Move::Recorded(action));
        }
        if side.mover()?.is_human() {
            let idle = side.position.controls().idle_action();
            return self.input.action(&side.position).or(idle).map(Move::ByHand);
        }
        (side.has_thought() && side.decision.is_some()).then_some(Move::Decided)
    }

    /// Lets `seconds` pass, and gives each side its move if a tick begins.
    pub(super) fn advance(&mut self, seconds: f32) {
        self.show_answers();
        let ticks = seconds * self.ticks_per_second();
        if let Some(motion) = &mut self.clock.motion {
            *motion += ticks;
        }
        if !self.clock.is_tick_due() {
            return;
        }
        if self.is_at_end() {
            self.wait_at_end();
        } else if self.has_thought() && self.is_replaying_search() {
            let rate = Record::steps_per_second(self.search_steps());
            let steps = seconds * rate * self.clock.multiple();
            self.search.step = self.search.step.map(|step| step + steps);
        } else if self.clock.is_playing
            && self.clock.stop_at.is_some_and(|tick| self.tick() >= tick)
        {
            self.stop_scene();
        } else if self.sides.iter().all(|side| self.is_ready(side)) {
            self.begin_tick(ticks);
        }
    }

    /// The tick's search may have yet to arrive and be replayed.
    fn stop_scene(&mut self) {
        if self.has_thought() {
            self.clock.stop_at = None;
            self.pause();
        }
    }

    fn wait_at_end(&mut self) {
        self.clock.step_wanted = false;
        self.clock.is_playing &= self.clock.loops;
        let rest = SECONDS_BEFORE_LOOPING * self.ticks_per_second();
        if self.clock.is_playing && *self.clock.motion.get_or_insert(1.0) > rest {
            self.restart();
        }
    }

    fn begin_tick(&mut self, ticks_a_frame: f32) {
        let moves: Vec<_> = self.sides.iter().map(|side| self.next_move(side)).collect();
        let mut has_motion = false;
        let mut has_used_input = false;
        for (side, next) in self.sides.iter_mut().zip(moves) {
            side.link.to_play = next;
            match next {
                Some(Move::Recorded(_)) => has_motion = true,
                Some(Move::ByHand(_)) => {
                    has_motion = true;
                    has_used_input |= self.input.action(&side.position).is_some();
                    side.thinking = Thinking::Due;
                }
                // A failed agent ends its run without a tick.
                Some(Move::Decided) => {
                    has_motion |= side.decision.iter().any(|it| it.answer.is_ok());
                }
                None => {}
            }
        }
        if has_used_input {
            self.input.latest = None;
        }
        self.input.expire(self.tick());
        if has_motion {
            self.clock.begin_tick(ticks_a_frame);
        }
        self.clock.step_wanted = false;
        self.search.reset(Some(0.0));
    }

    /// After a fast-forward this waits for every side, and jumps to where the slowest got.
    fn show_answers(&mut self) {
        if let Some(goal) = self.clock.goal {
            if self
                .sides
                .iter()
                .any(|side| side.thinking_progress().is_some())
            {
                return;
            }
            self.clock.goal = None;
            let mut reached = self.nearest_played(goal);
            // The last tick is played and not jumped over, so that its effects are seen.
            if self.sides.iter().all(|side| side.run.is_over()) {
                reached = reached.min(self.length().saturating_sub(1));
            }
            if reached > self.tick() {
                self.jump_to(reached);
            }
        }
        for side in &mut self.sides {
            side.show_answer();
        }
    }

    /// Takes the ticks owed, if the agents are free to play them unwatched.
    pub(super) fn start_fast_forward(&mut self) -> usize {
        let is_free = |side: &Side| side.has_ended() || matches!(side.thinking, Thinking::Due);
        if self.clock.goal.is_some() || !self.sides.iter().all(is_free) {
            return 0;
        }
        let mut ticks = self.clock.backlog as usize;
        self.clock.backlog = self.clock.backlog.fract();
        for side in self.sides.iter().filter(|side| !side.run.is_over()) {
            // Past its recording, a side cannot go on without its person.
            let players = side.run.players_at(side.run.len());
            if players.iter().any(|player| player.agent.is_none()) {
                ticks = ticks.min(side.run.len() - side.position.tick());
            }
        }
        if let Some(stop) = self.clock.stop_at {
            ticks = ticks.min(stop.saturating_sub(self.tick()));
        }
        if ticks > 0 {
            self.clock.goal = Some(self.tick().saturating_add(ticks));
        }
        ticks
    }
}
