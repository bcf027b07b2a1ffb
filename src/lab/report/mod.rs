//! A report: one self-contained page, with each table and plot also as a file of its own.

mod coverage;
mod page;
mod plot;
mod tables;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::coverage::{Coverage, Noted};
use super::Tally;
use super::csv_file::{self, Rows};
use super::row::Row;
use crate::model::{Error, files};

/// The rows of one or more CSVs of a sweep.
pub struct Joined {
    pub tally: Tally,
    /// Which games or shards are missing, if any are.
    pub gap: Option<String>,
}

/// Joins `parts` into the report in `folder`, whose `games.csv` has all their rows in order.
pub fn write(parts: &[PathBuf], folder: &Path) -> Result<Joined, Error> {
    let readers: Vec<Rows> = parts.iter().map(|part| Rows::open(part)).try_collect()?;
    let columns = readers[0].columns.clone();
    let foreign = |part: &PathBuf| {
        Error::new(format!(
            "this is a different sweep from {}; report on each alone",
            parts[0].display()
        ))
        .within(part.display())
    };
    if let Some((_, part)) = readers
        .iter()
        .zip(parts)
        .find(|(rows, _)| rows.columns != columns)
    {
        return Err(foreign(part));
    }
    let numbered = readers
        .into_iter()
        .enumerate()
        .map(|(part, rows)| rows.map_ok(move |row| (part, row)));
    let index = |row: &Result<(usize, Row), Error>| row.as_ref().ok().map(|(_, row)| row.index);
    let mut tally = Tally::new(columns.clone());
    let mut coverage = Coverage::new(parts.len());
    let mut merged = numbered.kmerge_by(|a, b| index(a) < index(b)).peekable();
    if merged.peek().is_none() {
        return Err(Error::new(
            "there are no rows to report on; run the sweep first",
        ));
    }
    let rows = merged.filter_map(|row| {
        let (part, row) = match row {
            Ok(row) => row,
            Err(error) => return Some(Err(error)),
        };
        match coverage.note(part, &row) {
            Noted::New => tally.add(&row),
            Noted::Again => return None,
            Noted::Foreign => return Some(Err(foreign(&parts[part]))),
            Noted::OutOfOrder => {
                return Some(Err(Error::new(
                    "the rows are out of order; sort them by `row`",
                )
                .within(parts[part].display())));
            }
        }
        Some(Ok(row))
    });
    files::make_folder(folder)?;
    csv_file::write(&folder.join("games.csv"), &columns, rows)?;
    let joined = Joined {
        gap: coverage.gap(tally.games_seen),
        tally,
    };
    write_files(&joined, folder)?;
    Ok(joined)
}

fn write_files(joined: &Joined, folder: &Path) -> Result<(), Error> {
    let tables = joined.tally.tables();
    for table in &tables {
        for (extension, text) in [
            ("csv", tables::csv(table)),
            ("md", tables::markdown(table)),
            ("tex", tables::latex(table)),
        ] {
            files::write(&folder.join(table.name).with_extension(extension), text)?;
        }
    }
    let plots = joined
        .tally
        .charts()
        .into_iter()
        .map(|chart| (plot::svg(&chart), chart))
        .collect_vec();
    plots.iter().try_for_each(|(svg, chart)| {
        files::write(&folder.join(&chart.name).with_extension("svg"), svg)
    })?;
    files::write(&folder.join("report.tex"), tables::latex_document(&tables))?;
    files::write(
        &folder.join("index.html"),
        page::html(joined, &tables, &plots),
    )
}
