//! A report: one self-contained page, with each table and plot also as a file of its own.

mod page;
mod plot;
mod tables;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Tally;
use super::ledger::{self, Rows};
use super::row::Row;
use crate::model::{Fault, files};

/// The rows of one or more CSVs of a sweep.
pub struct Joined {
    pub tally: Tally,
    /// Which games or shards are missing, if any are.
    pub gap: Option<String>,
}

/// Joins `parts` into the report in `folder`, whose `games.csv` has all their rows in order.
pub fn write(parts: &[PathBuf], folder: &Path) -> Result<Joined, Fault> {
    let readers: Vec<Rows> = parts.iter().map(|part| Rows::open(part)).try_collect()?;
    let columns = readers[0].columns.clone();
    let foreign = |part: &PathBuf| {
        Fault::new(format!("this is a different sweep from {}; report on each alone", parts[0].display()))
            .within(part.display())
    };
    if let Some((_, part)) = readers.iter().zip(parts).find(|(rows, _)| rows.columns != columns) {
        return Err(foreign(part));
    }
    let numbered = readers.into_iter().enumerate().map(|(part, rows)| rows.map_ok(move |row| (part, row)));
    let index = |row: &Result<(usize, Row), Fault>| row.as_ref().ok().map(|(_, row)| row.index);
    let mut tally = Tally::new(columns.clone());
    let mut coverage = Coverage::new(parts.len());
    let rows = numbered.kmerge_by(|a, b| index(a) < index(b)).filter_map(|row| {
        let (part, row) = match row {
            Ok(row) => row,
            Err(fault) => return Some(Err(fault)),
        };
        match coverage.note(part, &row) {
            Noted::New => tally.add(&row),
            Noted::Again => return None,
            Noted::Foreign => return Some(Err(foreign(&parts[part]))),
            Noted::OutOfOrder => {
                return Some(Err(
                    Fault::new("the rows are out of order; sort them by `row`").within(parts[part].display())
                ));
            }
        }
        Some(Ok(row))
    });
    std::fs::create_dir_all(folder).map_err(|error| files::cannot("make", folder, error))?;
    ledger::write(&folder.join("games.csv"), &columns, rows)?;
    if tally.games_seen == 0 {
        return Err(Fault::new("there are no rows to report on; run the sweep first"));
    }
    let joined = Joined { gap: coverage.gap(tally.games_seen), tally };
    write_files(&joined, folder)?;
    Ok(joined)
}

fn write_files(joined: &Joined, folder: &Path) -> Result<(), Fault> {
    let tables = joined.tally.tables();
    for table in &tables {
        for (extension, text) in
            [("csv", tables::csv(table)), ("md", tables::markdown(table)), ("tex", tables::latex(table))]
        {
            files::write(&folder.join(table.name).with_extension(extension), text)?;
        }
    }
    let plots = joined.tally.charts().into_iter().map(|chart| (plot::svg(&chart), chart)).collect_vec();
    plots.iter().try_for_each(|(svg, chart)| files::write(&folder.join(&chart.name).with_extension("svg"), svg))?;
    files::write(&folder.join("report.tex"), tables::latex_document(&tables))?;
    files::write(&folder.join("index.html"), page::html(joined, &tables, &plots))
}

enum Noted {
    New,
    Again,
    Foreign,
    OutOfOrder,
}

/// Which of a sweep's games the parts hold.
struct Coverage {
    /// The sweep's id and its number of games.
    sweep: Option<(String, u64)>,
    next: u64,
    /// Each part's first index, its latest, and how many rows it has.
    parts: Vec<Option<(u64, u64, u64)>>,
    first_missing: Option<u64>,
}

impl Coverage {
    fn new(parts: usize) -> Self {
        Self { sweep: None, next: 0, parts: vec![None; parts], first_missing: None }
    }

    fn note(&mut self, part: usize, row: &Row) -> Noted {
        let (id, games) = self.sweep.get_or_insert_with(|| (row.sweep.clone(), row.games));
        if (&*id, *games) != (&row.sweep, row.games) {
            return Noted::Foreign;
        }
        let (_, latest, count) = self.parts[part].get_or_insert((row.index, row.index, 0));
        if row.index < *latest {
            return Noted::OutOfOrder;
        }
        (*latest, *count) = (row.index, *count + 1);
        if row.index < self.next {
            return Noted::Again;
        }
        self.first_missing = self.first_missing.or((row.index > self.next).then_some(self.next));
        self.next = row.index + 1;
        Noted::New
    }

    fn gap(&self, seen: u64) -> Option<String> {
        const MOST_NAMED: usize = 50;
        let games = self.sweep.as_ref()?.1;
        let missing = games.checked_sub(seen).filter(|missing| *missing > 0)?;
        let mut gap = format!(
            "{missing} of the sweep's {games} games are missing, from row {} on",
            self.first_missing.unwrap_or(self.next) + 1
        );
        // A shard takes every Nth game, so the spacing of its rows gives N.
        let parts = || self.parts.iter().flatten();
        let mut spacings = parts().filter(|part| part.2 > 1).map(|(first, last, count)| (last - first) / (count - 1));
        if let Some(shards) = spacings.all_equal_value().ok().filter(|shards| *shards > 1) {
            let begun: BTreeSet<u64> = parts().map(|(first, ..)| first % shards).collect();
            let finished: BTreeSet<u64> =
                parts().filter(|(_, last, _)| games - last <= shards).map(|(first, ..)| first % shards).collect();
            let name = |shard: u64| {
                format!(
                    "shard {}/{shards} is {}",
                    shard + 1,
                    if begun.contains(&shard) { "unfinished" } else { "missing" }
                )
            };
            gap += &(0..shards)
                .filter(|shard| !finished.contains(shard))
                .take(MOST_NAMED)
                .map(|shard| format!("; {}", name(shard)))
                .join("");
        }
        Some(gap)
    }
}
