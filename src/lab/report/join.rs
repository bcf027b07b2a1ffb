//! Joining the CSVs of one sweep's shards into one.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::coverage::Coverage;
use super::folder::ROWS_FILE;
use crate::lab::Tally;
use crate::lab::csv_file::{self, Rows};
use crate::lab::row::Row;
use crate::lab::versions;
use crate::model::{Error, Objective};

pub struct Joined {
    pub tally: Tally,
    /// The sweep's id.
    pub sweep: String,
    /// The parts that hold every row by themselves.
    pub whole_parts: Vec<PathBuf>,
}

/// Writes the rows of all `parts` to `out`, in order and each once.
pub fn join(
    parts: Vec<Rows>,
    objective_of: impl Fn(&str) -> Objective,
    out: &mut dyn Write,
) -> Result<Joined, Error> {
    let paths = parts.iter().map(|part| part.path.clone()).collect_vec();
    let mut columns = parts[0].columns.clone();
    let foreign = |part: usize| {
        let first = paths[0].display();
        let message = format!(
            "this is a different sweep from {first}, or a different version of an external agent \
                 played it; report on each alone"
        );
        Error::new(message).within(paths[part].display())
    };
    for (part, rows) in parts.iter().enumerate() {
        if (&rows.columns.varied, rows.columns.seats) != (&columns.varied, columns.seats) {
            return Err(foreign(part));
        }
        columns.version = columns.version.max(rows.columns.version);
        columns.is_timed |= rows.columns.is_timed;
        columns.has_cost |= rows.columns.has_cost;
    }
    let numbered = parts
        .into_iter()
        .enumerate()
        .map(|(part, rows)| rows.map_ok(move |row| (part, row)));
    let index = |row: &Result<(usize, Row), Error>| row.as_ref().ok().map(|(_, row)| row.index);
    let mut merged = numbered.kmerge_by(|a, b| index(a) < index(b)).peekable();
    let no_rows = || Error::new("there are no rows to report on; run the sweep first");
    let (_, first) = merged.peek().ok_or_else(no_rows)?.clone()?;
    let mut tally = Tally::new(columns.clone(), objective_of(&first.game));
    let mut coverage = Coverage::new(paths.len(), first.games);
    let mut starts = Starts::default();
    let mut program_data = BTreeMap::new();
    let mut tally_if_new = |(part, mut row): (usize, Row)| {
        if (&row.sweep, row.games) != (&first.sweep, first.games) {
            return Err(foreign(part));
        }
        program_data.insert(part, row.program_data.clone());
        let is_new = coverage.note(part, row.index);
        if !is_new.map_err(|error| error.within(paths[part].display()))? {
            return Ok(None);
        }
        if paths.len() > 1 {
            starts.reconcile(&mut row);
        }
        tally.add(&row);
        Ok(Some(row))
    };
    let rows = merged.filter_map(|row| row.and_then(&mut tally_if_new).transpose());
    csv_file::write_to(out, Path::new(ROWS_FILE), &columns, rows)?;
    for [(_, first), (&part, second)] in program_data.iter().array_combinations() {
        if versions::differing(first, second).is_some() {
            return Err(foreign(part));
        }
    }
    tally.gap = coverage.gap(tally.games_seen);
    let is_whole = |&(part, _): &(usize, &PathBuf)| coverage.rows_of(part) == tally.games_seen;
    let whole_parts = paths.iter().enumerate().filter(is_whole);
    Ok(Joined {
        whole_parts: whole_parts.map(|(_, path)| path.clone()).collect(),
        sweep: first.sweep,
        tally,
    })
}

/// For each distinct game, the `start` hash of the first row that had it. CSVs of versions 2 and 3
/// hash the same start differently, so a game that both hold is matched by its actions and figures.
#[derive(Default)]
struct Starts(FxHashMap<u64, (u64, bool)>);

impl Starts {
    fn reconcile(&mut self, row: &mut Row) {
        let Some(start) = row.start.filter(|start| *start != 0) else {
            return;
        };
        let figures = (row.score, row.remaining, row.states);
        let game = FxBuildHasher.hash_one((&row.level, &row.sides, &row.actions, figures));
        let own = (start, row.has_version_2_start);
        let (first, is_version_2) = *self.0.entry(game).or_insert(own);
        if is_version_2 != row.has_version_2_start {
            row.start = Some(first);
            row.has_version_2_start = is_version_2;
        }
    }
}
