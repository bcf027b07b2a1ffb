//! Playing a sweep, and what is asked of its rows afterwards.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::Catalog;
use crate::lab::csv_file::{self, Rows};
use crate::lab::{Chart, Plan, Shard, Study, Sweep, Table, Tally, all_cores, findings, report};
use crate::model::Error;
use crate::platform::Instant;
use crate::run::programs::Allowed;
use crate::search::Progress;

/// Results are sent after each of this many games, and from then on by the clock.
const GAMES_SENT_SINGLY: u64 = 16;
const TIME_BETWEEN_RESULTS: Duration = Duration::from_millis(250);

/// Its progress counts games. It sends its results so far as it goes.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlaySweep {
    /// The text of the study's file.
    study: String,
    /// Not sent: a server has its own.
    #[serde(skip)]
    pub catalog: Catalog,
    /// Not sent, so that a deserialised request can never start a program.
    #[serde(skip)]
    allowed: Allowed,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SweepResults {
    pub games: u64,
    pub games_played: u64,
    pub findings: Vec<String>,
    pub tables: Vec<Table>,
    pub charts: Vec<Chart>,
    /// One for each line of the first table.
    pub lines: Vec<Line>,
    /// What the sweep's CSV has gained since the last results.
    pub new_rows: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The index and description of each game that can be watched.
    pub games: Vec<(u64, String)>,
    /// Whether those are all the same game.
    pub is_one_game: bool,
}

impl PlaySweep {
    pub fn new(study: &Study, catalog: Catalog, allowed: Allowed) -> Self {
        Self {
            study: study.to_ron(),
            catalog,
            allowed,
        }
    }

    fn plan(&self, progress: &Progress) -> Result<Plan, Error> {
        let study = Study::from_ron(&self.study)?;
        Plan::new(&study, &self.catalog, &self.allowed, progress)
    }
}

impl Request for PlaySweep {
    type Answer = SweepResults;

    fn serve(self, server: Server<'_, SweepResults>) -> Result<SweepResults, Error> {
        let mut plan = self.plan(server.progress)?;
        // The report is made from the rows, and should have the times that the window showed.
        plan.columns.is_timed = true;
        let sweep = Sweep::new(plan, Shard::WHOLE);
        let games = sweep.games();
        let mut unsent = vec![sweep.plan.columns.header()];
        let send_part = server.send_part;
        send_part(SweepResults::take(games, &sweep.tally(), &mut unsent));
        let mut next_due = Instant::now();
        sweep.play_rest(true, all_cores(), server.progress, |record, tally| {
            unsent.push(record.to_vec());
            if tally.games_seen <= GAMES_SENT_SINGLY || Instant::now() > next_due {
                let started = Instant::now();
                send_part(SweepResults::take(games, tally, &mut unsent));
                // Comparisons take longer as the games add up, and must not hold up the sweep.
                next_due = Instant::now() + TIME_BETWEEN_RESULTS.max(started.elapsed() * 10);
            }
            Ok(())
        })?;
        Ok(SweepResults::take(games, &sweep.tally(), &mut unsent))
    }
}

impl SweepResults {
    /// The results in `tally`, with the `unsent` lines of the CSV moved into them.
    fn take(games: u64, tally: &Tally, unsent: &mut Vec<Vec<String>>) -> Self {
        let mut results = Self {
            games,
            games_played: tally.games_seen,
            new_rows: csv_file::to_text(unsent.drain(..)),
            ..Self::default()
        };
        if tally.games_seen == 0 {
            return results;
        }
        results.findings = findings(tally);
        results.tables = tally.all_tables();
        results.charts = tally.charts();
        for (examples, (.., record)) in tally.examples.values().zip(tally.groups()) {
            let games = examples
                .games
                .iter()
                .map(|(index, seed, result)| (*index, format!("seed {seed}: {}", result.name())));
            results.lines.push(Line {
                games: games.collect(),
                is_one_game: record.games == 1,
            });
        }
        results
    }
}

/// Opens one of a sweep's games: unplayed if its agents are deterministic, and otherwise replayed
/// from its row.
#[derive(Serialize, Deserialize)]
pub struct StartGame {
    pub sweep: PlaySweep,
    pub index: u64,
    /// The sweep's CSV so far.
    pub csv: String,
}

impl Request for StartGame {
    type Answer = SentRun;

    fn serve(self, server: Server<'_, SentRun>) -> Result<SentRun, Error> {
        let plan = self.sweep.plan(server.progress)?;
        let run = plan.start(self.index)?;
        if run.is_repeatable() {
            return Ok(run.into());
        }
        let rows = Rows::read(Cursor::new(self.csv), Path::new("the sweep's rows"))?;
        let row = csv_file::find(rows, self.index + 1)?;
        Ok(row.replayed(run)?.into())
    }
}

/// The answer is the name and text of each of the report's files.
#[derive(Serialize, Deserialize)]
pub struct WriteReport {
    pub sweep: PlaySweep,
    pub csv: String,
}

impl Request for WriteReport {
    type Answer = Vec<(String, String)>;

    fn serve(self, _: Server<'_, Self::Answer>) -> Result<Self::Answer, Error> {
        let game = Study::from_ron(&self.sweep.study)?.game;
        report::of_rows(self.csv, self.sweep.catalog.objective(&game))
    }
}
