//! Rows summed up by level and setting.
//!
//! Two seeds that give the same game are one piece of evidence, and count once.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::Columns;
use super::measure::Measure;
use super::record::Record;
use super::row::{GameResult, Row, Seeded, Side};
use crate::model::Objective;
use crate::model::text::one_line;

/// How many of a setting's games are listed one by one in the window.
const GAMES_LISTED: usize = 200;
const WARNINGS_LISTED: usize = 8;

/// Levels and sides are referred to by their indices in `levels` and `sides`.
#[derive(Clone, Debug)]
pub struct Tally {
    pub columns: Columns,
    pub game: String,
    pub objective: Objective,
    pub command: String,
    pub games_seen: u64,
    pub levels: IndexSet<String>,
    /// Each with its worst game, and its seat in that.
    pub sides: IndexMap<Side, (Row, usize)>,
    /// By level and side, in the order of the rows.
    pub examples: IndexMap<(usize, usize), Examples>,
    /// By side and matchup.
    pub series: BTreeMap<(usize, Matchup), Series>,
    /// The first different warnings that agents gave.
    pub warnings: IndexSet<String>,
    /// The games that a report lacks. Every table, chart and summary then says so.
    pub gap: Option<Gap>,
}

#[derive(Clone, Debug)]
pub struct Gap {
    pub missing: u64,
    /// The number in the whole sweep.
    pub games: u64,
    /// Which rows and shards are missing.
    pub description: String,
}

impl Gap {
    /// Short enough for a table's cell.
    pub fn brief(&self) -> String {
        format!("{} of {} games missing", self.missing, self.games)
    }

    pub fn sentence(&self) -> String {
        format!("This report is incomplete: {}.", self.description)
    }
}

/// A side's level, opponent and seat. Two sides' games are paired by matchup and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Matchup {
    pub level: usize,
    pub opponent: Option<usize>,
    pub seat: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// Those of the first won game.
    pub estimates: Vec<(f32, f32)>,
    /// The first games: index, seed, and how each went.
    pub games: Vec<(u64, i64, GameResult)>,
}

/// One side's games in the same matchup, a game a seed.
#[derive(Clone, Debug, Default)]
pub struct Series {
    games: Vec<Trial>,
    distinct: Record,
    repeated: Record,
    /// A hash of the first game from each start.
    first_games: FxHashMap<u64, u64>,
    /// Whether two games from one start have differed, as an external agent's own random numbers
    /// can cause. Equal games are then a coincidence, so none is dropped as a repeat.
    has_diverged: bool,
}

/// What a comparison needs of a game.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub seed: i64,
    /// The objective's measure, where greater is better, if this game counts towards it.
    pub utility: Option<f64>,
    pub is_won: bool,
    pub is_repeat: bool,
}

impl Series {
    fn add(&mut self, row: &Row, seat: usize, objective: Objective) {
        let mut is_repeat = false;
        if let Some(start) = row.start {
            let game = FxBuildHasher.hash_one((&row.actions, &row.outcome, row.score));
            if let Some(first) = self.first_games.insert(start, game) {
                is_repeat = true;
                self.has_diverged |= first != game;
            }
        }
        let record = Record::of(row, seat);
        if is_repeat {
            self.repeated.add(&record);
        } else {
            self.distinct.add(&record);
        }
        self.games.push(Trial {
            seed: row.seed,
            utility: Measure::of(objective).utility(&record),
            is_won: record.wins > 0,
            is_repeat,
        });
    }

    pub fn record(&self) -> Record {
        let mut record = self.distinct.clone();
        if self.has_diverged {
            record.add(&self.repeated);
            record.seeded = record.seeded.max(Seeded::Yes);
        } else {
            record.repeats = self.repeated.games;
        }
        record
    }

    /// The record of every game played. Repeats are no further evidence, so it has no interval.
    pub fn record_with_repeats(&self) -> Record {
        let mut record = self.distinct.clone();
        record.add(&self.repeated);
        record.seeded = Seeded::No;
        record
    }

    pub fn games(&self) -> impl Iterator<Item = Trial> {
        self.games.iter().map(|&game| Trial {
            is_repeat: game.is_repeat && !self.has_diverged,
            ..game
        })
    }
}

impl Tally {
    pub fn new(columns: Columns, objective: Objective) -> Self {
        Self {
            columns,
            game: String::new(),
            objective,
            command: String::new(),
            games_seen: 0,
            levels: IndexSet::new(),
            sides: IndexMap::new(),
            examples: IndexMap::new(),
            series: BTreeMap::new(),
            warnings: IndexSet::new(),
            gap: None,
        }
    }

    /// Rows must come in their order.
    pub fn add(&mut self, row: &Row) {
        self.warnings.extend(row.warnings.iter().cloned());
        self.warnings.truncate(WARNINGS_LISTED);
        self.games_seen += 1;
        self.game.clone_from(&row.game);
        self.command += &row.command;
        let (level, _) = self.levels.insert_full(row.level.clone());
        let seats = 0..row.sides.len();
        let sides = seats.map(|seat| self.enrol(row, seat)).collect_vec();
        for (seat, &side) in sides.iter().enumerate() {
            let matchup = Matchup {
                level,
                opponent: sides.get(1 - seat).copied(),
                seat,
            };
            let series = self.series.entry((side, matchup)).or_default();
            series.add(row, seat, self.objective);
            let examples = self.examples.entry((level, side)).or_default();
            if examples.estimates.is_empty() {
                examples.estimates.clone_from(&row.estimates);
            }
            if examples.games.len() < GAMES_LISTED {
                examples.games.push((row.index, row.seed, row.result(seat)));
            }
        }
    }

    /// Gives the place of the side in `seat`, and keeps `row` if it is that side's worst.
    fn enrol(&mut self, row: &Row, seat: usize) -> usize {
        let entry = self.sides.entry(row.sides[seat].clone());
        let place = entry.index();
        let (worst, its_seat) = entry.or_insert_with(|| (row.clone(), seat));
        if row.merit(seat, self.objective) < worst.merit(*its_seat, self.objective) {
            worst.clone_from(row);
            *its_seat = seat;
        }
        place
    }

    /// The records of the series, added up by whatever `key` gives for a side's matchup.
    pub fn records_by<K: Ord>(&self, key: impl Fn(usize, Matchup) -> K) -> BTreeMap<K, Record> {
        let mut records: BTreeMap<K, Record> = BTreeMap::new();
        for (&(side, matchup), series) in &self.series {
            let record = records.entry(key(side, matchup)).or_default();
            record.add(&series.record());
        }
        records
    }

    /// The record of each level and side, in the order of `examples`.
    pub fn groups(&self) -> Vec<(&str, usize, Record)> {
        let records = self.records_by(|side, matchup| (matchup.level, side));
        let group = |&(level, side): &(usize, usize)| {
            let record = records[&(level, side)].clone();
            (self.levels[level].as_str(), side, record)
        };
        self.examples.keys().map(group).collect()
    }

    /// Each side's record over all levels.
    pub fn totals(&self) -> Vec<Record> {
        self.records_by(|side, _| side).into_values().collect()
    }

    pub fn side(&self, place: usize) -> &Side {
        let (side, _) = self.sides.get_index(place).expect("a side has this place");
        side
    }

    /// Whether the games are no independent sample, so that no interval or test holds.
    pub fn has_correlated_seeds(&self) -> bool {
        self.columns.has_correlated_seeds(&self.game)
    }

    pub fn has_several_agents(&self) -> bool {
        !self.sides.keys().map(|side| &side.agent).all_equal()
    }

    /// The agent's name with its varied settings.
    pub fn label(&self, place: usize) -> String {
        let side = self.side(place);
        let words = [side.agent.clone()].into_iter().chain(self.settings(side));
        words.collect_vec().join(" ")
    }

    /// The label, without an agent's name that all sides share.
    pub fn short_label(&self, place: usize) -> String {
        let settings = self.settings(self.side(place)).join(" ");
        if self.has_several_agents() || settings.is_empty() {
            self.label(place)
        } else {
            settings
        }
    }

    fn settings(&self, side: &Side) -> impl Iterator<Item = String> {
        let pairs = self.columns.varied.iter().zip(&side.values);
        pairs
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("{name}={}", shown(value)))
    }
}

/// A parameter's value as tables and plots show it: on one line, and without hundreds of zeros.
pub fn shown(value: &str) -> String {
    const MOST_DIGITS: usize = 20;
    match value.parse::<f64>() {
        Ok(number) if value.len() > MOST_DIGITS => format!("{number:e}"),
        _ => one_line(value),
    }
}
