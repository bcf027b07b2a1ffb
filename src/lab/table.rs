//! Figures as tables of text, which the terminal, the window and every report format share.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::row::Side;
use super::statistics::Record;
use super::tally::{Group, Tally, Total};
use crate::model::text::one_line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub header: Vec<String>,
    /// The columns before this many are names, and the rest are figures.
    pub text_columns: usize,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl Table {
    /// The same table with a line for each column.
    pub fn transposed(&self) -> Self {
        let lines = || [&self.header].into_iter().chain(&self.rows);
        let mut columns =
            (0..self.header.len()).map(|column| lines().map(|line| line[column].clone()).collect());
        Self {
            header: columns.next().unwrap_or_default(),
            rows: columns.collect(),
            text_columns: 1,
            notes: self.notes.clone(),
            name: self.name.clone(),
            title: self.title.clone(),
        }
    }
}

pub const RECORD_HEADER: [&str; 8] = [
    "games",
    "wins",
    "win rate",
    "95% interval",
    "ticks of wins",
    "score",
    "remaining",
    "states",
];
pub const SEEDS_CANNOT_MATTER: &str = "Where the interval is n/a, seeds cannot matter: no dice \
    were rolled, so every seed gives the same game. In Pac-Man, the rule start=random changes \
    that.";

/// A mean, to one decimal unless it is whole or large.
fn figure(mean: f64) -> String {
    if mean.fract() == 0.0 || mean.abs() >= 1000.0 {
        format!("{:.0}", mean + 0.0)
    } else {
        format!("{mean:.1}")
    }
}

fn percent(rate: f64) -> String {
    format!("{:.1}%", rate * 100.0)
}

pub fn warning_note(warning: &str) -> String {
    format!("An agent warned: {}", one_line(warning))
}

/// The cells under [`RECORD_HEADER`].
pub fn record_cells(record: &Record) -> [String; 8] {
    [
        record.games.to_string(),
        record.wins.to_string(),
        percent(record.win_rate()),
        record.interval().map_or("n/a".to_owned(), |(low, high)| {
            format!("{:.1} to {}", low * 100.0, percent(high))
        }),
        record.ticks_of_wins().map_or("n/a".to_owned(), figure),
        figure(record.score()),
        figure(record.remaining()),
        figure(record.states()),
    ]
}

impl Tally {
    /// The summary first, and then whichever other tables say something.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.summary()];
        tables.extend(self.ranking());
        if !self.matchups.is_empty() {
            tables.push(self.head_to_head());
        }
        tables
    }

    /// A line for each of [`Tally::groups`].
    fn summary(&self) -> Table {
        let any = |has: fn(&Record) -> bool| self.groups.values().any(|group| has(&group.record));
        let has_draws = any(|record| record.draws > 0);
        let has_failures = any(|record| record.failures > 0);
        let has_warnings = !self.warnings.is_empty();
        let names = ["level", "agent"]
            .into_iter()
            .chain(self.columns.varied.iter().map(String::as_str));
        let header = names
            .chain(RECORD_HEADER)
            .chain(has_draws.then_some("draws"))
            .chain(has_failures.then_some("failures"))
            .chain(has_warnings.then_some("warned"));
        let line = |((level, side), group): (&(String, Side), &Group)| {
            let mut cells = vec![level.clone(), side.agent.clone()];
            cells.extend_from_slice(&side.values);
            cells.extend(record_cells(&group.record));
            if has_draws {
                cells.push(group.record.draws.to_string());
            }
            if has_failures {
                let failures = format!("{} {}", group.verdicts.join(", "), group.record.failures);
                cells.push(failures.trim().to_owned());
            }
            if has_warnings {
                cells.push(group.record.warned.to_string());
            }
            cells
        };
        let mut notes = Vec::new();
        if any(|record| !record.is_seeded) {
            notes.push(SEEDS_CANNOT_MATTER.to_owned());
        }
        if self.columns.seats > 1 {
            let note =
                "Each line counts its games in both seats. States are those of both players.";
            notes.push(note.to_owned());
        }
        notes.extend(self.warnings.iter().map(|it| warning_note(it)));
        Table {
            name: "summary".to_owned(),
            title: "Summary".to_owned(),
            header: header.map(str::to_owned).collect(),
            text_columns: 2 + self.columns.varied.len(),
            rows: self.groups.iter().map(line).collect(),
            notes,
        }
    }

    /// The settings over all levels, best first, if there are several agents to rank.
    fn ranking(&self) -> Option<Table> {
        if self.sides.keys().map(|side| &side.agent).all_equal() {
            return None;
        }
        let ranked = self
            .sides
            .iter()
            .sorted_by(|a, b| a.1.record.ranking(&b.1.record));
        let line = |(place, (side, total)): (usize, (_, &Total))| {
            [(place + 1).to_string(), self.label(side)]
                .into_iter()
                .chain(record_cells(&total.record))
                .collect()
        };
        Some(Table {
            name: "ranking".to_owned(),
            title: "Ranking over all levels".to_owned(),
            header: ["rank", "agent"]
                .into_iter()
                .chain(RECORD_HEADER)
                .map(str::to_owned)
                .collect(),
            text_columns: 2,
            rows: ranked.enumerate().map(line).collect(),
            notes: vec![
                "Ranked by win rate, then by fewest ticks. Where intervals overlap, the order \
                 may be chance."
                    .to_owned(),
            ],
        })
    }

    fn head_to_head(&self) -> Table {
        let line = |((side, opponent), record): (&(_, _), &Record)| {
            let [games, wins, rate, interval, ..] = record_cells(record);
            let losses = record.games - record.wins - record.draws;
            vec![
                self.label(side),
                self.label(opponent),
                games,
                wins,
                record.draws.to_string(),
                losses.to_string(),
                rate,
                interval,
            ]
        };
        let matchups = self
            .matchups
            .iter()
            .sorted_by_key(|((side, _), _)| self.sides.get_index_of(side));
        Table {
            name: "head-to-head".to_owned(),
            title: "Head to head".to_owned(),
            header: [
                "player",
                "opponent",
                "games",
                "wins",
                "draws",
                "losses",
                "win rate",
                "95% interval",
            ]
            .map(str::to_owned)
            .into(),
            text_columns: 2,
            rows: matchups.map(line).collect(),
            notes: Vec::new(),
        }
    }
}
