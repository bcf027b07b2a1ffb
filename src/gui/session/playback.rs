//! Time: playing, pausing, stepping, seeking, and a person's moves.

use std::time::Duration;

use super::{Lane, Session};
use crate::agent::Trace;
use crate::run::Decision;
use crate::scene::{Effect, Key, Mark};

/// The speeds on offer. The last stands for as fast as possible.
pub const SPEEDS: [(f32, &str); 8] = [
    (0.1, "0.1×"),
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (16.0, "16×"),
    (1e7, "max"),
];

/// How long a recording waits for the explanation of its next tick.
const PATIENCE: Duration = Duration::from_millis(80);
const SECONDS_BEFORE_LOOPING: f32 = 3.0;
/// How many ticks a turn that is not yet possible stays wished for.
const TICKS_A_KEY_LASTS: usize = 4;

/// A person's wish, and the tick at which they made it.
#[derive(Clone, Copy)]
pub struct Input {
    wish: Wish,
    tick: usize,
}

#[derive(Clone, Copy)]
enum Wish {
    Key(Key),
    Action(char),
}

/// Where a lane's next action comes from.
enum Next {
    Recorded,
    Ended,
    Decided,
    Human(char),
}

impl Session {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether every run ends at the tick being shown.
    pub fn is_at_end(&self) -> bool {
        self.lanes.iter().all(Lane::has_ended)
    }

    pub fn ticks_per_second(&self) -> f32 {
        self.setup().game.look.pace * self.speed
    }

    /// How far through the last tick the lane's pieces are, or `None` if they jumped there.
    pub fn motion(&self, lane: &Lane) -> Option<f32> {
        (self.arrived_by_play && lane.position.tick() == self.tick).then_some(self.motion.min(1.0))
    }

    fn is_moving(&self, lane: &Lane) -> bool {
        self.motion(lane).is_some_and(|motion| motion < 1.0)
    }

    /// The decision to explain: the one being carried out, or at rest the next, or else the last.
    pub fn decision<'a>(&self, lane: &'a Lane) -> Option<&'a Decision> {
        let (next, last) = (lane.decision.as_ref(), lane.previous.as_ref());
        if self.is_moving(lane) {
            last.or(next)
        } else {
            next.or(last)
        }
    }

    pub fn trace<'a>(&self, lane: &'a Lane) -> Option<&'a Trace> {
        self.decision(lane)?
            .answer
            .as_ref()
            .ok()?
            .report
            .trace
            .as_ref()
    }

    /// Whether anything would change in the next frame without the user's doing.
    pub fn is_busy(&self) -> bool {
        let effects = 1.0 + Effect::LONGEST * self.setup().game.look.pace;
        let waits_for_person = |lane: &Lane| self.next(lane).is_none() && self.has_thought;
        let goes_on =
            (self.playing || self.step_wanted) && !self.lanes.iter().any(waits_for_person);
        goes_on
            || !self.has_thought
            || self.search_is_running()
            || (self.arrived_by_play && self.motion < effects)
    }

    /// Plays or pauses. At the end, it plays the recording from the start.
    pub fn toggle_playing(&mut self) {
        if self.playing {
            return self.pause();
        }
        if self.is_at_end() {
            self.seek(0);
            self.search_step = Some(0.0);
        }
        self.playing = true;
    }

    pub fn resume(&mut self) {
        self.playing = true;
    }

    pub fn pause(&mut self) {
        (self.playing, self.backlog) = (false, 0.0);
        // A task in a hurry would carry the game past the tick that the user stopped at.
        if self.speed > 1.0 && !self.has_thought {
            self.rethink();
        }
    }

    /// Jumps to `tick`, or as near as every lane has played.
    pub fn seek(&mut self, tick: usize) {
        let unfinished = self
            .lanes
            .iter()
            .filter(|lane| !lane.run.is_over())
            .map(|lane| lane.run.len());
        self.move_to(tick.min(unfinished.min().unwrap_or(self.length())), false);
        (self.search_step, self.step_wanted, self.input, self.backlog) = (None, false, None, 0.0);
        self.rethink();
    }

    /// Pauses, and goes on by a node of the search being replayed or else by a tick.
    pub fn step_forward(&mut self) {
        self.pause();
        match self.search_step() {
            Some(step) => self.show_search_step(step + 1),
            None => self.step_wanted = true,
        }
    }

    pub fn step_back(&mut self) {
        self.pause();
        match self
            .search_step()
            .unwrap_or(self.search_steps())
            .checked_sub(1)
        {
            Some(step) => self.show_search_step(step),
            None => self.seek(self.tick.saturating_sub(1)),
        }
    }

    /// The longest of the lanes' searches at this tick that can be replayed.
    fn replayable(&self) -> Option<&Trace> {
        let traces = self.lanes.iter().filter_map(|lane| {
            lane.decision
                .as_ref()?
                .answer
                .as_ref()
                .ok()?
                .report
                .trace
                .as_ref()
        });
        traces
            .filter(|_| self.replays_searches)
            .max_by_key(|trace| trace.steps.len())
    }

    pub fn search_steps(&self) -> u32 {
        self.replayable()
            .map_or(0, |trace| trace.steps.len() as u32)
    }

    /// The step being shown, while a search is replayed.
    pub fn search_step(&self) -> Option<u32> {
        self.search_step
            .map(|step| step as u32)
            .filter(|step| *step < self.search_steps())
    }

    /// The step whose marks the lane shows.
    pub fn step_shown(&self, lane: &Lane) -> u32 {
        let shows_next = self
            .decision(lane)
            .is_some_and(|decision| decision.tick == self.tick);
        self.search_step()
            .filter(|_| shows_next)
            .unwrap_or(Mark::LAST_STEP)
    }

    pub fn show_search_step(&mut self, step: u32) {
        self.search_step = Some(step as f32);
    }

    fn search_is_running(&self) -> bool {
        self.playing && self.search_step().is_some()
    }

    /// Passes a key to the person who is to move. Gives whether one is.
    pub fn press(&mut self, key: Key) -> bool {
        self.wish(Wish::Key(key))
    }

    /// Plays a move that was clicked. If nobody is playing by hand, the user takes the seat.
    pub fn click(&mut self, lane: usize, action: char) {
        let clicked = &self.lanes[lane];
        if !clicked.has_ended() && !clicked.players().iter().any(crate::run::Player::is_human) {
            self.toggle_control(lane, clicked.position.player());
        }
        self.wish(Wish::Action(action));
    }

    fn wish(&mut self, wish: Wish) -> bool {
        let is_human = |lane: &Lane| lane.mover().is_some_and(|player| player.is_human());
        let Some(lane) = self.lanes.iter().position(is_human) else {
            return false;
        };
        self.branch(lane);
        self.input = Some(Input {
            wish,
            tick: self.tick,
        });
        (self.playing, self.loops) = (true, false);
        true
    }

    /// Lets `seconds` pass. Call it once a frame.
    pub fn update(&mut self, seconds: f32) {
        self.collect_thought();
        let ticks = seconds * self.ticks_per_second();
        self.motion += ticks;
        if self.step_wanted || (self.playing && self.motion >= 1.0) {
            self.go_on(seconds, ticks);
        }
        self.start_thinking();
        self.compare_new_ticks();
        for lane in &mut self.lanes {
            lane.chronicle.catch_up(&lane.run);
        }
    }

    fn go_on(&mut self, seconds: f32, ticks_a_frame: f32) {
        if self.is_at_end() {
            (self.playing, self.step_wanted) = (self.playing && self.loops, false);
            if self.playing && self.motion > SECONDS_BEFORE_LOOPING * self.ticks_per_second() {
                self.restart();
            }
            return;
        }
        if self.has_thought && self.search_is_running() {
            let rate = self.replayable().map_or(0.0, Trace::steps_per_second) * self.speed;
            self.search_step = self.search_step.map(|step| step + seconds * rate);
            return;
        }
        let Some(nexts) = self
            .lanes
            .iter()
            .map(|lane| self.next(lane))
            .collect::<Option<Vec<Next>>>()
        else {
            return;
        };
        if nexts
            .iter()
            .any(|next| matches!(next, Next::Decided | Next::Human(_)))
        {
            self.rethink();
        }
        self.play(&nexts);
        // A failed agent ends its run without a tick.
        if self.length() > self.tick {
            let overshoot = if self.playing {
                (self.motion - 1.0).clamp(0.0, ticks_a_frame.min(1.0))
            } else {
                0.0
            };
            self.move_to(self.tick + 1, true);
            self.motion = overshoot;
            self.backlog += if self.playing {
                (ticks_a_frame - 1.0).max(0.0)
            } else {
                0.0
            };
        }
        (self.step_wanted, self.search_step) = (false, Some(0.0));
    }

    fn play(&mut self, nexts: &[Next]) {
        let wished = self
            .lanes
            .iter()
            .any(|lane| self.wished_action(lane).is_some());
        for (lane, next) in self.lanes.iter_mut().zip(nexts) {
            match (next, &lane.decision) {
                (Next::Decided, Some(decision)) => lane.run.record(decision),
                (Next::Human(action), _) => lane.run.play(*action),
                _ => {}
            }
        }
        self.input
            .take_if(|input| wished || self.tick >= input.tick + TICKS_A_KEY_LASTS);
    }

    /// Where the lane's next action comes from, or `None` while it must be waited for.
    fn next(&self, lane: &Lane) -> Option<Next> {
        let Some(mover) = lane.mover() else {
            return Some(Next::Ended);
        };
        if lane.is_in_the_past() {
            let has_waited = self.thinking().is_some_and(|(age, _)| age > PATIENCE);
            return (self.has_thought || has_waited).then_some(Next::Recorded);
        }
        if mover.is_human() {
            return self
                .wished_action(lane)
                .or_else(|| lane.position.idle_action())
                .map(Next::Human);
        }
        (self.has_thought && lane.decision.is_some()).then_some(Next::Decided)
    }

    fn wished_action(&self, lane: &Lane) -> Option<char> {
        lane.mover().filter(|mover| mover.is_human())?;
        // Where the game waits for each move, holding a key would make far too many.
        let held = self
            .held
            .filter(|_| lane.position.idle_action().is_some())
            .map(Wish::Key);
        let action = match self.input.map(|input| input.wish).or(held)? {
            Wish::Key(key) => lane.position.steer(key)?,
            Wish::Action(action) => action,
        };
        lane.position.actions().contains(&action).then_some(action)
    }

    pub(super) fn move_to(&mut self, tick: usize, by_play: bool) {
        (
            self.tick,
            self.arrived_by_play,
            self.motion,
            self.has_thought,
        ) = (tick, by_play, 1.0, false);
        self.lanes.iter_mut().for_each(|lane| lane.move_to(tick));
    }
}
