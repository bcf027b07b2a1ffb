//! What the timeline and the plot show of runs. It is gathered as they grow, so that a frame never
//! walks a whole run.

use bevy::prelude::Component;
use itertools::Itertools;

use crate::run::Run;

#[derive(Component, Default)]
pub struct Highlights {
    ticks_read: usize,
    /// Each tick that has an estimate, with that estimate.
    pub estimates: Vec<[f64; 2]>,
    /// The ticks just after a pickup, in order.
    pub pickups: Vec<usize>,
    /// The ticks that an agent flagged, in order.
    pub events: Vec<usize>,
}

impl Highlights {
    pub(super) fn catch_up(&mut self, run: &Run) {
        for index in self.ticks_read..run.len() {
            let tick = &run.ticks()[index];
            if let Some(estimate) = tick.estimate {
                self.estimates.push([index as f64, estimate.into()]);
            }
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

/// The first tick at which any two runs chose differently.
#[derive(Default)]
pub struct FirstDifference {
    ticks_compared: usize,
    pub tick: Option<usize>,
}

impl FirstDifference {
    pub(super) fn catch_up(&mut self, runs: &[Run]) {
        if self.tick.is_none() {
            self.tick = first_difference(&Vec::from_iter(runs), self.ticks_compared);
            self.ticks_compared = runs.iter().map(Run::len).min().unwrap_or(0);
        }
    }
}

/// The first tick, from `start` on, that all of `runs` have played but not all alike.
pub(super) fn first_difference(runs: &[&Run], start: usize) -> Option<usize> {
    let shared = runs.iter().map(|run| run.len()).min()?;
    (start..shared).find(|&tick| !runs.iter().map(|run| run.ticks()[tick].action).all_equal())
}
