//! A run inside a request or an answer.
//!
//! As data, a run is its setup, players and ticks. Its agents' memory stays behind, so a server
//! keeps the runs that it has thought about, and builds on the one that agrees for longest.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::model::{Error, Level, Place, Poke};
use crate::run::{Decision, Failure, GameKind, Player, Run, SetupData, Tick};

/// Four boards, each before and after its next decision, and as many again that were just left.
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
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Seating {
    tick: usize,
    seat: usize,
    agent: String,
    settings: BTreeMap<String, String>,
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
                seatings: seatings(&run),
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

fn seatings(run: &Run) -> Vec<Seating> {
    let seatings = run.seatings().map(|(seat, tick, player)| Seating {
        tick,
        seat,
        agent: player.name.clone(),
        settings: player.settings.to_text(),
    });
    seatings.sorted_by_key(|seating| seating.tick).collect()
}

impl RunData {
    /// The number of ticks for which `run` had the same players and played the same.
    fn ticks_shared_with(&self, run: &Run) -> usize {
        let ticks = self.ticks.iter().zip(run.ticks());
        let same_ticks = ticks.take_while(|(own, other)| own == other).count();
        let others = seatings(run);
        let pairs = self.seatings.iter().zip(&others);
        let same_seatings = pairs.take_while(|(own, other)| own == other).count();
        let differing = [self.seatings.get(same_seatings), others.get(same_seatings)];
        let changes = differing.into_iter().flatten().map(|seating| seating.tick);
        changes.fold(same_ticks, usize::min)
    }

    /// The longest beginning of `run` that is also a beginning of this run.
    fn shared_part(&self, run: &Run) -> Option<usize> {
        let shared = self.ticks_shared_with(run);
        let same_pokes = self
            .pokes
            .iter()
            .zip(run.pokes())
            .take_while(|(own, other)| *own == other)
            .count();
        // A poke cannot be taken back, but one that is missing can be made at the last tick.
        let before_unwanted = run
            .pokes()
            .nth(same_pokes)
            .map_or(Some(shared), |(tick, _)| tick.checked_sub(1))?;
        let until_missing = self.pokes.get(same_pokes).map_or(shared, |&(tick, _)| tick);
        Some(shared.min(before_unwanted).min(until_missing))
    }

    /// Plays the rest of the ticks on `run`, which shares all of its own.
    fn extend(self, mut run: Run) -> Result<Run, Error> {
        let game = run.setup().game.clone();
        let shared = run.len();
        let mut seatings = self.seatings.iter().peekable();
        let mut pokes = self.pokes.iter().skip(run.pokes().count()).peekable();
        for index in shared..=self.ticks.len() {
            for seating in seatings.peeking_take_while(|seating| seating.tick <= index) {
                let player = game.recorded_player(&seating.agent, &seating.settings);
                run.seat(seating.seat, player);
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

/// Turns sent runs back into runs. The default knows no game, and serves where runs come whole.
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
        // Of two that share as much, the shorter loses less of its agents' memory by being cut.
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
