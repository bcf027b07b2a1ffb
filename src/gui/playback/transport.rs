//! Playing, pausing, stepping and seeking.

use super::state::Playback;

impl Playback<'_, '_> {
    /// At the end, this plays the recording from the start.
    pub(super) fn toggle_playing(&mut self) {
        if self.clock.is_playing {
            self.pause();
            return;
        }
        if self.is_at_end() {
            self.seek(0);
            self.search.reset(Some(0.0));
        }
        self.clock.is_playing = true;
    }

    pub(super) fn pause(&mut self) {
        self.clock.is_playing = false;
        self.stop_fast_forward();
    }

    /// A fast-forward that went on would carry the game past the tick that the user is looking at.
    pub(super) fn stop_fast_forward(&mut self) {
        self.clock.backlog = 0.0;
        if self.clock.goal.is_some() {
            self.ask_all_again();
        }
    }

    fn ask_all_again(&mut self) {
        self.clock.goal = None;
        for index in self.indices() {
            self.think_again(index);
        }
    }

    pub(super) fn seek(&mut self, tick: usize) {
        self.stop_fast_forward();
        self.seeks += 1;
        self.clock.step_wanted = false;
        self.search.reset(None);
        self.input.clear();
        let tick = self.nearest_played(tick);
        if tick != self.tick() {
            self.jump_to(tick);
            self.ask_all_again();
        }
    }

    /// Unlike a seek, this may go past what has been played.
    pub(super) fn skip_to(&mut self, tick: usize) {
        self.pause();
        self.seek(tick);
        self.clock.stop_at = None;
        self.clock.backlog = tick.saturating_sub(self.tick()) as f32;
        self.ask_all_again();
    }

    /// Seeking to tick 0 also rewinds a replayed search, so that its result is hidden again.
    pub(super) fn seek_paused(&mut self, tick: usize) {
        self.pause();
        self.seek(tick);
        if tick == 0 {
            self.search.reset(Some(0.0));
        }
    }

    pub(super) fn jump_to(&mut self, tick: usize) {
        self.clock.motion = None;
        for index in self.indices() {
            let mut side = self.side_mut(index);
            let tick = tick.min(side.board.run().len());
            if tick != side.board.position().tick() {
                side.decisions.leave_position(&side.board, tick);
                side.board.seek(tick);
            }
        }
    }

    /// Pauses, and goes on by a node of the search being replayed or else by a tick.
    pub(super) fn step_forward(&mut self) {
        self.pause();
        match self.search_step().filter(|_| self.is_within_search()) {
            Some(step) => self.show_search_step(step + 1),
            None => self.clock.step_wanted = true,
        }
    }

    pub(super) fn step_back(&mut self) {
        self.pause();
        let unless_stepping = if self.is_replayed() {
            self.search_steps()
        } else {
            0
        };
        match self.search_step().unwrap_or(unless_stepping) {
            0 => self.seek(self.tick().saturating_sub(1)),
            step => self.show_search_step(step - 1),
        }
    }
}
