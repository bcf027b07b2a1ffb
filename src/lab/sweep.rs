//! Playing a plan's games.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indexmap::IndexMap;
use itertools::Itertools;
use parking_lot::{Mutex, MutexGuard};

use super::appender::Appender;
use super::fingerprint::version_2_start_of;
use super::report::ReportFolder;
use super::row::{Row, Side};
use super::{Plan, Shard, Tally, pool, versions};
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::run::Run;
use crate::search::Progress;

/// A sweep, whose tally can be read while it is played.
pub struct Sweep {
    pub plan: Plan,
    shard: Shard,
    tally: Mutex<Tally>,
    /// Programs' worst games as they were played, with what they said, which a row does not hold.
    pub(super) worst_runs: Mutex<IndexMap<Side, Run>>,
    /// Whether the rows that are continued hash their starts as version 2 did.
    has_version_2_starts: AtomicBool,
}

impl Sweep {
    pub fn new(plan: Plan, shard: Shard) -> Arc<Self> {
        Arc::new(Self {
            tally: Mutex::new(Tally::new(plan.columns.clone(), plan.objective())),
            plan,
            shard,
            worst_runs: Mutex::default(),
            has_version_2_starts: AtomicBool::new(false),
        })
    }

    /// Checks that the sweep's report may be written into `folder`. `csv` is where its rows go.
    pub fn report_folder(
        &self,
        folder: &Path,
        csv: Option<&Path>,
        gate: &Gate,
    ) -> Result<ReportFolder, Error> {
        let whole_sweep = (self.shard == Shard::WHOLE).then_some(self.plan.id.as_str());
        ReportFolder::check(folder, &self.plan.preview(), csv, whole_sweep, gate)
    }

    pub fn games(&self) -> u64 {
        self.shard.games(self.plan.games)
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock()
    }

    /// Opens `csv` and tallies the rows that it holds, unless other players played them.
    pub fn resume(&self, csv: &Output, progress: &Progress) -> Result<Appender, Error> {
        let mut samples = IndexMap::new();
        let mut last = None;
        let recall = |row: &Row| {
            self.tally().add(row);
            self.has_version_2_starts
                .fetch_or(row.has_version_2_start, Ordering::Relaxed);
            let agents = Vec::from_iter(row.sides.iter().map(|side| side.agent.clone()));
            samples.entry(agents).or_insert_with(|| row.clone());
            last = Some(row.clone());
        };
        let Plan { columns, id, .. } = &self.plan;
        let appender = Appender::resume(csv, columns, id, self.shard, recall)?;
        let refusal = |cause: String| {
            let message = format!("{cause}; name another file, or delete it");
            Err(Error::new(message).within(csv.path().display()))
        };
        let data = self.plan.versions.data_at_start();
        if let Some(last) = &last
            && let Some(file) = versions::differing(&last.program_data, &data)
        {
            return refusal(format!(
                "{file} has changed, appeared or gone since an external agent played these rows"
            ));
        }
        let samples = samples.into_values().chain(last).unique_by(|row| row.index);
        for row in samples {
            if !self.plays_alike(&row, progress) {
                return refusal(format!(
                    "row {} comes out differently now, so another version of the game or the agent \
                     played these rows",
                    row.index + 1
                ));
            }
        }
        Ok(appender)
    }

    /// Whether replaying `row` gives the same actions and count of states. This detects a changed
    /// built-in agent, which has no file to take a checksum of.
    fn plays_alike(&self, row: &Row, progress: &Progress) -> bool {
        let Some(mut run) = self.plan.start(row.index).ok().filter(Run::is_repeatable) else {
            return true;
        };
        let again = Row::play(&mut run, &progress.part());
        progress.is_cancelled() || (&again.actions, again.states) == (&row.actions, row.states)
    }

    /// Plays the games not yet tallied, and adds their rows to the CSV that was
    /// [resumed](Self::resume), if any. `progress` counts games.
    pub fn play(
        &self,
        mut appender: Option<Appender>,
        jobs: usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        let wants_records = appender.is_some();
        let append = |record: &[String], _: &Tally| match &mut appender {
            Some(appender) => appender.add(record),
            None => Ok(()),
        };
        self.play_rest(wants_records, jobs, progress, append)?;
        appender.as_mut().map_or(Ok(()), Appender::flush)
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
            let mut row = self.plan.row(index, played);
            if let (Ok(run), Some(1..)) = (&run, row.start)
                && self.has_version_2_starts.load(Ordering::Relaxed)
            {
                row.start = Some(version_2_start_of(run.setup()));
                row.has_version_2_start = true;
            }
            row.program_data = self.plan.versions.data_now(nth + 1 == self.games());
            // Only a program's game is kept: any other can be played again, and exactly.
            let kept = run.ok().filter(crate::run::programs::has_program);
            let record = wants_records.then(|| self.plan.columns.record(&row));
            (record.unwrap_or_default(), row, kept)
        };
        pool::in_order(left, jobs, progress, play, |(record, row, kept)| {
            self.plan.versions.check_code()?;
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
}
