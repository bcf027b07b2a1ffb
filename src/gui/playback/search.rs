//! Going through the searches of the tick being shown.

use super::side::Side;
use super::state::Playback;
use crate::search::record::Record;

impl Playback<'_, '_> {
    pub fn replays_searches(&self) -> bool {
        self.search.is_wanted
    }

    /// The sides' searches at this tick.
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.sides().filter_map(Side::record)
    }

    /// Whether playing goes through this tick's search before the move.
    pub(super) fn is_replayed(&self) -> bool {
        self.search.is_wanted && Record::steps_to_replay(self.records()).is_some()
    }

    /// The last step of the longest search at this tick.
    pub fn search_steps(&self) -> u32 {
        self.records().map(Record::last_step).max().unwrap_or(0)
    }

    /// The step being shown, while a search is replayed or stepped.
    pub fn search_step(&self) -> Option<u32> {
        let step = self.search.step? as u32;
        let last = self.search_steps();
        if self.search.is_asked_for {
            (last > 0).then_some(step.min(last))
        } else {
            (self.is_replayed() && step < last).then_some(step)
        }
    }

    pub fn is_within_search(&self) -> bool {
        self.search_step()
            .is_some_and(|step| step < self.search_steps())
    }

    /// The step to put in a link. A replayed search opens at its start by default, so a link to its
    /// end must say so.
    pub fn step_to_share(&self) -> Option<u32> {
        let is_past_replay = self.tick() == 0 && self.is_replayed();
        self.search_step()
            .or(is_past_replay.then(|| self.search_steps()))
    }

    pub(super) fn show_search_step(&mut self, step: u32) {
        self.pause();
        self.clock.motion = None;
        self.search.step = Some(step as f32);
        self.search.is_asked_for = true;
    }

    /// Goes to the step that `next` picks in the focused side's search. It counts from the step
    /// being shown, or from `unless_stepping` if there is none.
    pub(super) fn step_by_layer(&mut self, next: fn(&Record, u32) -> u32, unless_stepping: u32) {
        if let Some(record) = self.focused().record() {
            let step = next(record, self.search_step().unwrap_or(unless_stepping));
            self.show_search_step(step);
        }
    }

    /// Call after a change of players or of the world. A user who is stepping stays at their step;
    /// otherwise a paused window shows the new result at once.
    pub(super) fn search_again(&mut self) {
        if self.clock.is_playing || !self.search.is_asked_for {
            let step = self.clock.is_playing.then_some(0.0);
            self.search.reset(step);
        }
    }
}
