//! What the window is showing: one run, or two in lockstep, and the tick that it stands at.
//!
//! This knows neither Bevy nor egui. The decision shown at a tick is the one made in that tick's
//! state. It is played only when time moves on, so a paused user sees what a change would do.

mod chronicle;
mod lane;
mod playback;
mod shelf;
mod thinking;

use std::sync::Arc;

pub use self::chronicle::Chronicle;
pub use self::lane::Lane;
use self::playback::Input;
pub use self::playback::SPEEDS;
use self::shelf::Shelf;
use self::thinking::Thought;
use super::task::Task;
use crate::run::{Player, Run, Setup};
use crate::scene::Key;

pub struct Session {
    lanes: Vec<Lane>,
    tick: usize,
    /// Ticks since the last one began. Pieces move until it reaches 1, and effects linger after.
    motion: f32,
    /// Whether `tick` was reached by playing, and not by a jump.
    arrived_by_play: bool,
    playing: bool,
    /// Whether one tick is to be played although paused.
    step_wanted: bool,
    /// Ticks owed to a speed of more than one tick a frame.
    backlog: f32,
    /// How far the replay of a search has got, while one is shown.
    search_step: Option<f32>,
    input: Option<Input>,
    thinking: Option<Task<Thought>>,
    has_thought: bool,
    first_difference: Option<usize>,
    ticks_compared: usize,
    shelf: Shelf,
    /// The arrow that a person is holding down.
    pub held: Option<Key>,
    /// A multiple of the game's normal pace.
    pub speed: f32,
    /// Whether searches that can be are replayed node by node before their move.
    pub replays_searches: bool,
    /// Whether the end leads back to the start, as in the opening demo.
    pub loops: bool,
    /// What a demo teaches, for as long as it is being shown.
    pub lesson: Option<&'static str>,
}

impl Session {
    /// Starts playing `runs` from their first tick.
    pub fn new(runs: Vec<Run>) -> Self {
        Self {
            lanes: runs.into_iter().map(|run| Lane::new(run, 0)).collect(),
            tick: 0,
            motion: 1.0,
            arrived_by_play: false,
            playing: true,
            step_wanted: false,
            backlog: 0.0,
            search_step: Some(0.0),
            input: None,
            thinking: None,
            has_thought: false,
            first_difference: None,
            ticks_compared: 0,
            shelf: Shelf::default(),
            held: None,
            speed: 1.0,
            replays_searches: true,
            loops: false,
            lesson: None,
        }
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub fn runs(&self) -> Vec<Run> {
        self.lanes.iter().map(|lane| lane.run.clone()).collect()
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.lanes[0].run.setup()
    }

    pub fn tick(&self) -> usize {
        self.tick
    }

    /// The number of ticks recorded in the longest lane.
    pub fn length(&self) -> usize {
        self.lanes
            .iter()
            .map(|lane| lane.run.len())
            .max()
            .unwrap_or(0)
    }

    /// The first tick at which two lanes chose differently.
    pub fn first_difference(&self) -> Option<usize> {
        self.first_difference
    }

    /// Puts the present runs on the shelf and plays `runs` from their first tick.
    pub fn open(&mut self, runs: Vec<Run>) {
        self.shelve();
        let (shelf, speed, replays_searches) = (
            std::mem::take(&mut self.shelf),
            self.speed,
            self.replays_searches,
        );
        *self = Self {
            shelf,
            speed,
            replays_searches,
            ..Self::new(runs)
        };
    }

    /// Starts again on `setup` with the present players, paused if it is now.
    pub fn restart_on(&mut self, setup: &Setup) {
        self.restart_with(
            self.lanes
                .iter()
                .map(|lane| Run::new(setup.clone(), lane.players()))
                .collect(),
        );
    }

    pub fn restart(&mut self) {
        let (lesson, loops) = (self.lesson, self.loops);
        self.restart_on(&self.setup().as_ref().clone());
        (self.lesson, self.loops) = (lesson, loops);
    }

    fn restart_with(&mut self, runs: Vec<Run>) {
        let playing = self.playing || self.is_at_end();
        self.open(runs);
        self.playing = playing;
    }

    /// Seats `player` from this tick on. In the past that begins a branch, and after the end a new run.
    pub fn seat(&mut self, lane: usize, seat: usize, player: Player) {
        let mut players = self.lanes[lane].players();
        let has_failed = self.lanes[lane].run.failure().is_some();
        if players[seat] == player && !has_failed {
            return;
        }
        self.input = None;
        let position = &self.lanes[lane].position;
        if position.outcome().is_some() || position.tick() < self.tick {
            players[seat] = player;
            let setup = self.setup().as_ref().clone();
            let mut runs: Vec<Run> = self
                .lanes
                .iter()
                .map(|lane| Run::new(setup.clone(), lane.players()))
                .collect();
            runs[lane] = Run::new(setup, players);
            let loops = self.loops;
            self.restart_with(runs);
            self.loops = loops;
        } else {
            // A person needs a moment to find the keys, and their first one sets the game going.
            self.playing &= !(player.is_human() && position.idle_action().is_some());
            self.branch(lane);
            self.lanes[lane].run.seat(seat, player);
            self.search_step = self.playing.then_some(0.0);
            self.rethink();
        }
    }

    /// Gives `seat` to a person, or back to the agent that had it last.
    pub fn toggle_control(&mut self, lane: usize, seat: usize) {
        let run = &self.lanes[lane].run;
        if !run.player_at(seat, self.tick).is_human() {
            return self.seat(lane, seat, Player::human());
        }
        let earlier = run.seatings().filter(|&(its, tick, player)| {
            its == seat && tick <= self.tick && player.agent.is_some()
        });
        let agent = earlier
            .last()
            .map(|seating| seating.2)
            .or(self.lanes[lane].relieved.as_ref());
        self.seat(
            lane,
            seat,
            agent.unwrap_or(&self.setup().game.agents[0]).clone(),
        );
        self.playing = true;
    }

    /// Adds a copy of the run beside it, to be given other settings.
    pub fn compare(&mut self) {
        self.lanes.truncate(1);
        self.lanes
            .push(Lane::new(self.lanes[0].run.clone(), self.tick));
        self.pause();
        self.compare_again();
    }

    /// Goes on with one lane alone.
    pub fn keep_only(&mut self, lane: usize) {
        self.shelve();
        self.lanes = vec![self.lanes.swap_remove(lane)];
        self.lesson = None;
        self.compare_again();
        self.seek(self.tick);
    }

    /// The label of each shelved run, newest last.
    pub fn shelved(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.shelf.labels()
    }

    /// Goes back to a shelved run, paused at the tick where it was left.
    pub fn unshelve(&mut self, index: usize) {
        let (runs, tick) = self.shelf.take(index);
        self.open(runs);
        self.pause();
        self.seek(tick);
    }

    fn shelve(&mut self) {
        self.shelf.put(self.runs(), self.tick);
    }

    /// Makes this tick the lane's last, shelving what came after it.
    fn branch(&mut self, lane: usize) {
        if self.tick < self.lanes[lane].run.len() {
            self.shelve();
            self.lanes[lane].cut_here();
            self.compare_again();
        }
    }

    fn compare_again(&mut self) {
        (self.first_difference, self.ticks_compared) = (None, 0);
        self.rethink();
    }

    fn compare_new_ticks(&mut self) {
        let ([a, b], None) = (&self.lanes[..], self.first_difference) else {
            return;
        };
        let shared = a.run.len().min(b.run.len());
        let differs = |tick: &usize| a.run.ticks()[*tick].action != b.run.ticks()[*tick].action;
        self.first_difference = (self.ticks_compared..shared).find(differs);
        self.ticks_compared = shared;
    }

    /// Drops the thinking under way. Everything that changes a run calls this.
    fn rethink(&mut self) {
        self.thinking = None;
        self.has_thought = false;
    }
}

#[cfg(test)]
mod tests;
