//! What the timeline and the plot show of a run, gathered as it grows so that a frame never walks it all.

use crate::run::Run;

#[derive(Default)]
pub struct Chronicle {
    ticks_read: usize,
    /// Each tick that has an estimate, with that estimate.
    pub estimates: Vec<[f64; 2]>,
    /// The ticks just after a pickup, in order.
    pub pickups: Vec<usize>,
    /// The ticks that an agent flagged, in order.
    pub events: Vec<usize>,
}

impl Chronicle {
    pub(super) fn catch_up(&mut self, run: &Run) {
        for index in self.ticks_read..run.len() {
            let tick = &run.ticks()[index];
            self.estimates.extend(
                tick.estimate
                    .map(|estimate| [index as f64, estimate.into()]),
            );
            if tick.made_progress && run.setup().game.look.has_pickups {
                self.pickups.push(index + 1);
            }
            if tick.event.is_some() {
                self.events.push(index);
            }
        }
        self.ticks_read = run.len();
    }
}
