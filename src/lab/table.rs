//! Figures as a table of text, which the terminal, the window and every report format share.

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use super::record::Record;
use super::row::Seeded;
use crate::model::Objective;
use crate::model::text::one_line;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// An empty table, to be built column by column.
    pub fn new(name: &str, title: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            ..Self::default()
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds a column of text. These come before the figures, and set the number of rows.
    pub fn add_text_column(&mut self, name: &str, cells: impl IntoIterator<Item = impl ToString>) {
        let cells = Vec::from_iter(cells);
        self.rows.resize(cells.len(), Vec::new());
        self.add_column(name, cells);
        self.text_columns += 1;
    }

    /// Adds a column of figures, with a cell for each row.
    pub fn add_column(&mut self, name: &str, cells: impl IntoIterator<Item = impl ToString>) {
        self.header.push(name.to_owned());
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell.to_string());
        }
    }

    /// Adds a column of counts, unless all are 0.
    pub fn add_counts(&mut self, name: &str, records: &[&Record], count: impl Fn(&Record) -> u64) {
        if records.iter().any(|record| count(record) > 0) {
            self.add_column(name, records.iter().map(|record| count(record)));
        }
    }

    /// Adds the columns that sum up `records`, one a row, and the notes that explain them.
    pub fn add_records(&mut self, records: &[&Record], objective: Objective) {
        let mut add = |name, cell: fn(&Record) -> String| {
            self.add_column(name, records.iter().map(|record| cell(record)));
        };
        add("games", |record| record.games.to_string());
        add("wins", |record| record.wins.to_string());
        add("win rate", |record| percent(record.win_rate()));
        add("95% interval", interval);
        add(Measure::TICKS.name, |record| {
            optional(record.ticks_of_wins())
        });
        if objective == Objective::WinThenCost {
            add(Measure::COST.name, |record| optional(record.cost_of_wins()));
        }
        add("score", |record| figure(record.score()));
        add("remaining", |record| figure(record.remaining()));
        add("states", |record| figure(record.states()));
        self.add_other_results(records);
    }

    /// Adds the plain figures of `records`, with no interval.
    pub fn add_totals(&mut self, records: &[&Record]) {
        let each = || records.iter();
        self.add_column("games", each().map(|record| record.games));
        self.add_column("wins", each().map(|record| record.wins));
        self.add_column("mean score", each().map(|record| figure(record.score())));
        self.add_other_results(records);
    }

    fn add_other_results(&mut self, records: &[&Record]) {
        self.add_counts("draws", records, |record| record.draws);
        self.add_counts("timeouts", records, |record| record.timeouts);
        if records.iter().any(|record| record.failures > 0) {
            self.add_column("failures", records.iter().map(|record| failures(record)));
        }
        self.add_counts("repeats", records, |record| record.repeats);
        self.add_counts("warned", records, |record| record.warned);
    }

    /// Says what `repeats` and an interval of `n/a` mean, where `records` have them.
    pub fn note_chance(&mut self, records: &[&Record]) {
        let has = |seeded| records.iter().any(|record| record.seeded == seeded);
        if records.iter().any(|record| record.repeats > 0) {
            self.note(
                "Seeds that gave the same game count once; the rest of them are the repeats.",
            );
        }
        if has(Seeded::Unknown) {
            self.note(
                "Where the interval is n/a, Mazemind drew no random numbers and no two games \
                 differed. An external agent may still draw its own, so other seeds may give other \
                 games.",
            );
        } else if has(Seeded::No) {
            self.note(
                "Where the interval is n/a, seeds cannot matter for that level and setting: \
                 neither the game nor the agent uses random numbers. The level generated, or a \
                 rule such as Pac-Man's start=random, brings chance in.",
            );
        }
    }

    pub fn note_warning(&mut self, warning: &str) {
        self.note(format!("An agent warned: {}", one_line(warning)));
    }

    /// The same table with a line for each column.
    pub fn transposed(&self) -> Self {
        let lines = || [&self.header].into_iter().chain(&self.rows);
        let mut columns =
            (0..self.header.len()).map(|column| lines().map(|line| line[column].clone()).collect());
        Self {
            header: columns.next().unwrap_or_default(),
            rows: columns.collect(),
            text_columns: 1,
            ..self.clone()
        }
    }
}

/// A mean, to one decimal unless it is whole or large.
pub fn figure(mean: f64) -> String {
    if mean.fract() == 0.0 || mean.abs() >= 1000.0 {
        format!("{:.0}", mean + 0.0)
    } else {
        format!("{mean:.1}")
    }
}

pub fn optional(mean: Option<f64>) -> String {
    mean.map_or("n/a".to_owned(), figure)
}

pub fn percent(rate: f64) -> String {
    format!("{:.1}%", rate * 100.0)
}

pub fn interval(record: &Record) -> String {
    record.interval().map_or("n/a".to_owned(), |(low, high)| {
        format!("{:.1} to {}", low * 100.0, percent(high))
    })
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 {
        "< 0.001".to_owned()
    } else {
        format!("{p:.3}")
    }
}

/// The verdicts, and then how many games had one.
fn failures(record: &Record) -> String {
    let verdicts = Vec::from_iter(record.verdicts.iter().cloned()).join(", ");
    format!("{verdicts} {}", record.failures).trim().to_owned()
}

/// `name` as a part of a file's name.
pub fn file_stem(name: &str) -> String {
    const LONGEST: usize = 80;
    let mut stem = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    stem.truncate(LONGEST);
    stem
}
