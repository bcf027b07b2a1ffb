//! Runs that were left behind by a branch, a restart or a change of level, so that none is lost.

use itertools::Itertools;

use crate::run::Run;

/// Past this many, the oldest go. Branches share their past, so they are cheap.
const CAPACITY: usize = 100;

#[derive(Default)]
pub struct Shelf(Vec<Shelved>);

struct Shelved {
    runs: Vec<Run>,
    tick: usize,
    label: String,
}

impl Shelf {
    /// Keeps `runs`, unless nothing was played. A repeat, as of a looping demo, replaces its twin.
    pub fn put(&mut self, runs: Vec<Run>, tick: usize) {
        if runs.iter().all(|run| run.len() == 0) {
            return;
        }
        let setup = runs[0].setup();
        let result = |run: &Run| {
            format!(
                "{}: {} at {}",
                run.caption(run.len()),
                run.outcome_name(),
                run.len()
            )
        };
        let label = format!(
            "{}, seed {} · {}",
            setup.level.name,
            setup.seed,
            runs.iter().map(result).join(" | ")
        );
        let is_twin = |(a, b): (&Run, &Run)| {
            a.setup().level == b.setup().level
                && a.setup().rules == b.setup().rules
                && a.ticks() == b.ticks()
        };
        self.0
            .retain(|old| old.label != label || !old.runs.iter().zip(&runs).all(is_twin));
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(Shelved { runs, tick, label });
    }

    pub fn labels(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.0.iter().map(|shelved| shelved.label.as_str())
    }

    pub fn take(&mut self, index: usize) -> (Vec<Run>, usize) {
        let Shelved { runs, tick, .. } = self.0.remove(index);
        (runs, tick)
    }
}
