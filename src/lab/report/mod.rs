//! A report: one self-contained page, with each table and plot also as a file of its own.

mod coverage;
mod folder;
mod join;
pub(super) mod page;
mod plot;
pub(super) mod tables;

use std::fs::File;
use std::io::{self, Cursor, Seek};
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use self::folder::ReportFolder;
use self::folder::{LATEX_FILE, PAGE_FILE, ROWS_FILE, TITLE};
use self::join::{Joined, join};
use super::Tally;
use super::csv_file::Rows;
use super::tables::findings;
use crate::Catalog;
use crate::model::files::{self, Gate};
use crate::model::{Error, Objective};

/// A report that has been written.
pub struct Written {
    pub page: PathBuf,
    pub tally: Tally,
    /// They say what was kept of the folder's earlier report.
    pub notes: Vec<String>,
}

/// Joins `parts` into the report in `folder`, whose `games.csv` has all their rows in order.
pub fn write(
    parts: &[PathBuf],
    folder: &Path,
    catalog: &Catalog,
    gate: &Gate,
) -> Result<Written, Error> {
    let readers = parts.iter().map(|part| Rows::open(part)).try_collect()?;
    let (joined, rows) = join_in_scratch(readers, |game| catalog.objective(game))?;
    let own_rows = folder.join(ROWS_FILE);
    let mut sources = joined.whole_parts.iter().map(PathBuf::as_path);
    let source = sources.find(|part| files::is_same_file(part, &own_rows));
    let whole_sweep = joined.tally.gap.is_none().then_some(joined.sweep.as_str());
    let folder = ReportFolder::check(folder, &joined.tally, source, whole_sweep, gate)?;
    write_files(folder, joined.tally, rows)
}

/// The report on a sweep that has just written `csv`. Its `tally` has the times, which the rows may
/// not.
pub fn write_played(csv: &Path, mut tally: Tally, folder: ReportFolder) -> Result<Written, Error> {
    let (joined, rows) = join_in_scratch(vec![Rows::open(csv)?], |_| tally.objective)?;
    tally.gap = joined.tally.gap;
    write_files(folder, tally, rows)
}

fn join_in_scratch(
    parts: Vec<Rows>,
    objective_of: impl Fn(&str) -> Objective,
) -> Result<(Joined, File), Error> {
    let mut scratch = tempfile::tempfile().map_err(cannot_use_scratch)?;
    Ok((join(parts, objective_of, &mut scratch)?, scratch))
}

fn cannot_use_scratch(error: io::Error) -> Error {
    Error::new(format!("cannot use a temporary file: {error}"))
}

fn write_files(folder: ReportFolder, tally: Tally, mut rows: File) -> Result<Written, Error> {
    let mut same_rows = rows.try_clone().map_err(cannot_use_scratch)?;
    let read_rows = move || {
        same_rows.rewind().map_err(cannot_use_scratch)?;
        Rows::read(same_rows, Path::new(ROWS_FILE))
    };
    Ok(Written {
        page: folder.page(),
        notes: folder.write(&files_of(&tally), &mut rows, read_rows)?,
        tally,
    })
}

/// The name and text of each file of the report on `csv`, which holds the rows of one sweep in
/// order.
pub fn of_rows(csv: String, objective: Objective) -> Result<Vec<(String, String)>, Error> {
    let joined = join(vec![rows_in(&csv)?], |_| objective, &mut io::sink())?;
    let mut files = files_of(&joined.tally);
    files.push((ROWS_FILE.to_owned(), csv));
    Ok(files)
}

/// Writes the `files` that [`of_rows`] gave into `folder`, and gives [notes](Written::notes).
pub fn write_texts(
    folder: &Path,
    files: &[(String, String)],
    gate: &Gate,
) -> Result<Vec<String>, Error> {
    let ((_, csv), texts) = files.split_last().expect("the rows come last");
    let names = texts.iter().map(|(name, _)| name);
    let folder = ReportFolder::with_names(folder, names, None, None, gate)?;
    folder.write(texts, &mut Cursor::new(csv), || rows_in(csv))
}

fn rows_in(csv: &str) -> Result<Rows, Error> {
    Rows::read(Cursor::new(csv.to_owned()), Path::new(ROWS_FILE))
}

/// The name and text of each file but the rows.
fn files_of(tally: &Tally) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let tables = tally.all_tables();
    for (table, format) in tables.iter().cartesian_product(&tables::FORMATS) {
        files.push((format.file_name(table), (format.text)(table)));
    }
    let charts = tally.charts().into_iter();
    let plots = charts.map(|chart| (plot::svg(&chart), chart)).collect_vec();
    for (svg, chart) in &plots {
        files.push((plot::file_name(chart), svg.clone()));
    }
    let title = format!("{TITLE}{}", tally.game);
    let mut opening = findings(tally);
    if let Some(gap) = &tally.gap {
        opening.insert(0, gap.sentence());
    }
    let latex = tables::latex_document(&title, &opening, &tables);
    files.push((LATEX_FILE.to_owned(), latex));
    let page = page::report(&title, &opening, tally, &tables, &plots);
    files.push((PAGE_FILE.to_owned(), page));
    files
}
