//! Playing a plan's games.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use parking_lot::{Mutex, MutexGuard};

use super::appender::Appender;
use super::row::{Row, Side};
use super::table::file_stem;
use super::{Plan, Shard, Tally, pool};
use crate::model::{Error, files};
use crate::run::Run;
use crate::search::Progress;

/// A sweep, whose tally can be read while it is played.
pub struct Sweep {
    pub plan: Plan,
    shard: Shard,
    tally: Mutex<Tally>,
    /// Programs' worst games as they were played, with what they said, which a row does not hold.
    worst_runs: Mutex<IndexMap<Side, Run>>,
}

impl Sweep {
    pub fn new(plan: Plan, shard: Shard) -> Arc<Self> {
        Arc::new(Self {
            tally: Mutex::new(Tally::new(plan.columns.clone(), plan.objective())),
            plan,
            shard,
            worst_runs: Mutex::default(),
        })
    }

    pub fn games(&self) -> u64 {
        self.shard.games(self.plan.games())
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock()
    }

    /// Plays the games that `csv` does not hold yet, and adds their rows to it. `progress` counts
    /// games. Gives how many the file held already.
    pub fn play(&self, csv: Option<&Path>, jobs: usize, progress: &Progress) -> Result<u64, Error> {
        let mut appender = None;
        if let Some(path) = csv {
            let recall = |row: &Row| self.tally().add(row);
            let Plan { columns, id, .. } = &self.plan;
            appender = Some(Appender::resume(path, columns, id, self.shard, recall)?);
        }
        let held = self.tally().games_seen;
        let append = |record: &[String], _: &Tally| match &mut appender {
            Some(appender) => appender.add(record),
            None => Ok(()),
        };
        self.play_rest(csv.is_some(), jobs, progress, append)?;
        if let Some(appender) = &mut appender {
            appender.flush()?;
        }
        Ok(held)
    }

    /// The first line of the sweep's CSV.
    pub fn header(&self) -> Vec<String> {
        self.plan.columns.header()
    }

    /// Plays the games not yet tallied. After each, in order, `played` is given the tally and, if
    /// it `wants_records`, the game's line of the CSV.
    pub fn play_rest(
        &self,
        wants_records: bool,
        jobs: usize,
        progress: &Progress,
        mut played: impl FnMut(&[String], &Tally) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let left = self.tally().games_seen..self.games();
        progress.report(left.start);
        let play = |nth: u64, progress: &Progress| {
            let index = self.shard.index(nth);
            let mut run = self.plan.start(index);
            let played = match &mut run {
                Ok(run) => Row::play(run, progress),
                Err(error) => Row::unplayed(error),
            };
            let row = self.plan.row(index, played);
            // Only a program's game is kept: any other can be played again, and exactly.
            let kept = run.ok().filter(crate::external::has_program);
            let record = if wants_records {
                self.plan.columns.record(&row)
            } else {
                Vec::new()
            };
            (record, row, kept)
        };
        pool::in_order(left, jobs, progress, play, |(record, row, kept)| {
            let mut tally = self.tally();
            tally.add(&row);
            progress.report(tally.games_seen);
            for side in &row.sides {
                if let Some(run) = &kept
                    && let (worst, _) = &tally.sides[side]
                    && worst.index == row.index
                {
                    self.worst_runs.lock().insert(side.clone(), run.clone());
                }
            }
            played(&record, &tally)
        })
    }

    /// Saves each setting's worst game as a run file in `folder`.
    pub fn save_worst(&self, folder: &Path) -> Result<(), Error> {
        files::make_folder(folder)?;
        let tally = self.tally();
        let kept = self.worst_runs.lock();
        for (place, (side, (worst, _))) in tally.sides.iter().enumerate() {
            let run = match kept.get(side) {
                Some(run) => run.clone(),
                None => worst.replayed(self.plan.start(worst.index)?)?,
            };
            let stem = file_stem(&tally.label(place));
            run.save(&folder.join(format!("{:02}-{stem}.ron", place + 1)))?;
        }
        Ok(())
    }
}
