//! A run inside a request or an answer.
//!
//! A serialised run has its setup, players and ticks, but not its agents' memory. So a worker
//! caches the runs that it has seen, and continues from the one with the longest common prefix.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::model::{Error, Level, Place, Poke};
use crate::run::{Decision, Failure, GameKind, Player, Run, Seating, SetupData, Tick};

/// The cache's size: four boards, each before and after its next decision, doubled for recent
/// history.
const RUNS_KEPT: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "RunData", into = "RunData")]
pub enum SentRun {
    Whole(Box<Run>),
    Data(Box<RunData>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunData {
    setup: SetupData,
    #[serde(with = "LevelMetadata")]
    level: Level,
    /// In order of tick.
    seatings: Vec<Seating>,
    ticks: Vec<Tick>,
    pokes: Vec<(usize, Poke)>,
    failure: Option<Failure>,
}

/// What [`SetupData`] omits of a level. With it, a bundled level is still recognised on arrival.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Level")]
struct LevelMetadata {
    game: Option<String>,
    name: String,
    description: String,
    #[serde(skip)]
    map: String,
    rules: BTreeMap<String, String>,
    origin: Option<(String, Place)>,
    file: Option<PathBuf>,
    keeps_spaces: bool,
}

impl From<Run> for SentRun {
    fn from(run: Run) -> Self {
        Self::Whole(Box::new(run))
    }
}

impl From<RunData> for SentRun {
    fn from(data: RunData) -> Self {
        Self::Data(Box::new(data))
    }
}

impl From<SentRun> for RunData {
    fn from(sent: SentRun) -> Self {
        match sent {
            SentRun::Data(data) => *data,
            SentRun::Whole(run) => Self {
                setup: SetupData::of(run.setup().conditions()),
                level: level_metadata(&run),
                seatings: run.stored_seatings(),
                ticks: run.ticks().iter().cloned().collect(),
                pokes: run.pokes().collect(),
                failure: run.failure().cloned(),
            },
        }
    }
}

fn level_metadata(run: &Run) -> Level {
    Level {
        map: String::new(),
        ..run.setup().level.clone()
    }
}

impl RunData {
    /// The number of ticks for which `run` had the same players and played the same.
    fn ticks_shared_with(&self, run: &Run) -> usize {
        let ticks = self.ticks.iter().zip(run.ticks());
        let same_ticks = ticks.take_while(|(own, other)| own == other).count();
        let others = run.stored_seatings();
        let pairs = self.seatings.iter().zip(&others);
        let same_seatings = pairs.take_while(|(own, other)| own == other).count();
        let differing = [self.seatings.get(same_seatings), others.get(same_seatings)];
        let changes = differing.into_iter().flatten().map(|seating| seating.tick);
        changes.fold(same_ticks, usize::min)
    }

    /// The length of the common prefix of `run` and this run, in ticks.
    fn shared_part(&self, run: &Run) -> Option<usize> {
        let shared = self.ticks_shared_with(run);
        let pairs = self.pokes.iter().zip(run.pokes());
        let same_pokes = pairs.take_while(|(own, other)| *own == other).count();
        // A poke cannot be taken back, but one that is missing can be made at the last tick.
        let unwanted = run.pokes().nth(same_pokes);
        let before_unwanted = unwanted.map_or(Some(shared), |(tick, _)| tick.checked_sub(1))?;
        let until_missing = self.pokes.get(same_pokes).map_or(shared, |&(tick, _)| tick);
        Some(shared.min(before_unwanted).min(until_missing))
    }

    /// Plays the remaining ticks on `run`, which must be a prefix of this run.
    fn extend(self, mut run: Run) -> Result<Run, Error> {
        let shared = run.len();
        let mut seatings = self.seatings.iter().peekable();
        let mut pokes = self.pokes.iter().skip(run.pokes().count()).peekable();
        for index in shared..=self.ticks.len() {
            for seating in seatings.peeking_take_while(|seating| seating.tick <= index) {
                run.seat_stored(seating);
            }
            for &(_, poke) in pokes.peeking_take_while(|(tick, _)| *tick == index) {
                run.poke(poke)?;
            }
            if let Some(tick) = self.ticks.get(index) {
                run.append_noting(tick.clone(), |_| {});
            }
        }
        if let Some(failure) = self.failure {
            run.fail(failure);
        }
        Ok(run)
    }
}

/// Turns sent runs back into runs. The default has no games, which is enough on a thread, where
/// nothing is serialised.
#[derive(Default)]
pub struct RunCache {
    games: Vec<Arc<GameKind>>,
    /// The newest is last.
    kept: VecDeque<Run>,
}

impl RunCache {
    pub fn new(games: &[Arc<GameKind>]) -> Self {
        Self {
            games: games.to_vec(),
            kept: VecDeque::new(),
        }
    }

    /// No program is started: one that the data names is only a record of its moves.
    pub fn open(&self, sent: SentRun) -> Result<Run, Error> {
        let data = match sent {
            SentRun::Whole(run) => return Ok(*run),
            SentRun::Data(data) => *data,
        };
        // Ties go to the shorter run, which loses less of its agents' memory when it is branched.
        let nearest = self
            .kept
            .iter()
            .filter(|run| SetupData::of(run.setup().conditions()) == data.setup)
            .filter(|run| level_metadata(run) == data.level)
            .filter_map(|run| Some((run, data.shared_part(run)?)))
            .max_by_key(|&(run, shared)| (shared, std::cmp::Reverse(run.len())));
        let start = match nearest {
            Some((run, shared)) => run.branch(shared),
            None => {
                let setup = data.setup.clone().load(&self.games, data.level.clone())?;
                let players = vec![Player::human(); setup.game.seats];
                Run::new(setup, players)
            }
        };
        data.extend(start)
    }

    pub fn open_all(&self, sent: Vec<SentRun>) -> Result<Vec<Run>, Error> {
        sent.into_iter().map(|run| self.open(run)).collect()
    }

    /// Keeps `run`, and also the run that it becomes if its `next` decision is played.
    pub fn keep(&mut self, run: &Run, next: Option<&Decision>) {
        if self.games.is_empty() {
            return;
        }
        self.kept.push_back(run.clone());
        if let Some(decision) = next.filter(|decision| decision.tick == run.len()) {
            let mut played = run.clone();
            played.record(decision);
            self.kept.push_back(played);
        }
        while self.kept.len() > RUNS_KEPT {
            self.kept.pop_front();
        }
    }
}
