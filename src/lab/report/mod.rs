//! A report: one self-contained page, with each table and plot also as a file of its own.

mod coverage;
mod page;
mod plot;
mod tables;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::coverage::{Coverage, Noted};
use super::Tally;
use super::csv_file::{self, Rows};
use super::row::Row;
use crate::model::{Error, files};

const ROWS_FILE: &str = "games.csv";
const NO_ROWS: &str = "there are no rows to report on; run the sweep first";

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
    for (rows, part) in readers.iter().zip(parts) {
        if rows.columns != columns {
            return Err(foreign(part));
        }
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
        return Err(Error::new(NO_ROWS));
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
                let error = Error::new("the rows are out of order; sort them by `row`");
                return Some(Err(error.within(parts[part].display())));
            }
        }
        Some(Ok(row))
    });
    files::make_folder(folder)?;
    csv_file::write(&folder.join(ROWS_FILE), &columns, rows)?;
    let joined = Joined {
        gap: coverage.gap(tally.games_seen),
        tally,
    };
    for (name, text) in files_of(&joined) {
        files::write(&folder.join(name), text)?;
    }
    Ok(joined)
}

/// The name and text of each file of the report on `csv`, which holds the rows of one sweep in
/// order.
pub fn of_rows(csv: String) -> Result<Vec<(String, String)>, Error> {
    let rows = Rows::read(Cursor::new(csv.clone()), Path::new(ROWS_FILE))?;
    let mut tally = Tally::new(rows.columns.clone());
    let mut coverage = Coverage::new(1);
    for row in rows {
        let row = row?;
        coverage.note(0, &row);
        tally.add(&row);
    }
    if tally.games_seen == 0 {
        return Err(Error::new(NO_ROWS));
    }
    let gap = coverage.gap(tally.games_seen);
    let mut files = files_of(&Joined { tally, gap });
    files.push((ROWS_FILE.to_owned(), csv));
    Ok(files)
}

/// The name and text of each file but the rows.
fn files_of(joined: &Joined) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let tables = joined.tally.tables();
    for table in &tables {
        files.push((format!("{}.csv", table.name), tables::csv(table)));
        files.push((format!("{}.md", table.name), tables::markdown(table)));
        files.push((format!("{}.tex", table.name), tables::latex(table)));
    }
    let charts = joined.tally.charts().into_iter();
    let plots = charts.map(|chart| (plot::svg(&chart), chart)).collect_vec();
    for (svg, chart) in &plots {
        files.push((format!("{}.svg", chart.name), svg.clone()));
    }
    files.push(("report.tex".to_owned(), tables::latex_document(&tables)));
    files.push((
        "index.html".to_owned(),
        page::html(&joined.tally, joined.gap.as_deref(), &tables, &plots),
    ));
    files
}
