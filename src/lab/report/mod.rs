//! A report: one self-contained page, with each table and plot also as a file of its own.

mod coverage;
pub(super) mod page;
mod plot;
pub(super) mod tables;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::coverage::{Coverage, Noted};
use super::Tally;
use super::csv_file::{self, Rows};
use super::row::Row;
use super::tables::findings;
use crate::Catalog;
use crate::model::{Error, Objective, files};

const ROWS_FILE: &str = "games.csv";
const NO_ROWS: &str = "there are no rows to report on; run the sweep first";

/// The rows of one or more CSVs of a sweep.
pub struct Joined {
    pub tally: Tally,
    /// Which games or shards are missing, if any are.
    pub gap: Option<String>,
}

/// Joins `parts` into the report in `folder`, whose `games.csv` has all their rows in order.
pub fn write(parts: &[PathBuf], folder: &Path, catalog: &Catalog) -> Result<Joined, Error> {
    let joined = join(parts, folder, |game| catalog.objective(game))?;
    write_files(&joined, folder)?;
    Ok(joined)
}

/// The report on a sweep that has just written `csv`. Its `tally` has the times, which the rows may
/// not.
pub fn write_played(csv: &Path, tally: Tally, folder: &Path) -> Result<(), Error> {
    let gap = join(&[csv.to_owned()], folder, |_| tally.objective)?.gap;
    write_files(&Joined { tally, gap }, folder)
}

fn write_files(joined: &Joined, folder: &Path) -> Result<(), Error> {
    for (name, text) in files_of(joined) {
        files::write(&folder.join(name), text)?;
    }
    Ok(())
}

fn join(
    parts: &[PathBuf],
    folder: &Path,
    objective_of: impl Fn(&str) -> Objective,
) -> Result<Joined, Error> {
    let readers: Vec<Rows> = parts.iter().map(|part| Rows::open(part)).try_collect()?;
    let mut columns = readers[0].columns.clone();
    let foreign = |part: &PathBuf| {
        Error::new(format!(
            "this is a different sweep from {}; report on each alone",
            parts[0].display()
        ))
        .within(part.display())
    };
    for (rows, part) in readers.iter().zip(parts) {
        if (&rows.columns.varied, rows.columns.seats) != (&columns.varied, columns.seats) {
            return Err(foreign(part));
        }
        columns.version = columns.version.max(rows.columns.version);
        columns.is_timed |= rows.columns.is_timed;
        columns.has_cost |= rows.columns.has_cost;
    }
    let numbered = readers
        .into_iter()
        .enumerate()
        .map(|(part, rows)| rows.map_ok(move |row| (part, row)));
    let index = |row: &Result<(usize, Row), Error>| row.as_ref().ok().map(|(_, row)| row.index);
    let mut coverage = Coverage::new(parts.len());
    let mut merged = numbered.kmerge_by(|a, b| index(a) < index(b)).peekable();
    let first = merged.peek().ok_or_else(|| Error::new(NO_ROWS))?;
    let (_, first) = first.as_ref().map_err(Error::clone)?;
    let mut tally = Tally::new(columns.clone(), objective_of(&first.game));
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
    let gap = coverage.gap(tally.games_seen);
    Ok(Joined { tally, gap })
}

/// The name and text of each file of the report on `csv`, which holds the rows of one sweep in
/// order.
pub fn of_rows(csv: String, objective: Objective) -> Result<Vec<(String, String)>, Error> {
    let rows = Rows::read(Cursor::new(csv.clone()), Path::new(ROWS_FILE))?;
    let mut tally = Tally::new(rows.columns.clone(), objective);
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
    let tables = joined.tally.all_tables();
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
    let title = format!("Mazemind report: {}", joined.tally.game);
    let mut opening = findings(&joined.tally);
    if let Some(gap) = &joined.gap {
        opening.insert(0, format!("This report is incomplete: {gap}."));
    }
    let latex = tables::latex_document(&title, &opening, &tables);
    files.push(("report.tex".to_owned(), latex));
    let page = page::report(&title, &opening, &joined.tally, &tables, &plots);
    files.push(("index.html".to_owned(), page));
    files
}
