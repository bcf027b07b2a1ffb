//! A report's folder. It holds one report, and the rows of the one before are never lost.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::plot;
use super::tables::FORMATS;
use crate::lab::Tally;
use crate::lab::csv_file::Rows;
use crate::lab::row::Row;
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, Kind, MIB, OutputFolder};

pub const ROWS_FILE: &str = "games.csv";
pub const PAGE_FILE: &str = "index.html";
pub const LATEX_FILE: &str = "report.tex";
pub const TITLE: &str = "Mazemind report: ";

const REPORT: FolderKind = FolderKind {
    file: Kind {
        name: "part of a report",
        // A table's contents do not show that we wrote it, so only the manifest can.
        recognises: |_| false,
    },
    manifest: Some("report.txt"),
    earlier_files: files_linked_from_page,
};

/// A folder that a report may be written into.
pub struct ReportFolder {
    folder: OutputFolder,
    /// Whether its `games.csv` is the very file that the report is made from, and so stays.
    has_source: bool,
}

impl ReportFolder {
    /// Checks the files that the report on `tally` has. `source` is a CSV with all of its rows.
    /// `whole_sweep` is the sweep's id if no row will be missing, so that earlier rows of that sweep
    /// may be replaced.
    pub fn check(
        path: &Path,
        tally: &Tally,
        source: Option<&Path>,
        whole_sweep: Option<&str>,
        gate: &Gate,
    ) -> Result<Self, Error> {
        let (tables, charts) = (tally.all_tables(), tally.charts());
        let names = tables
            .iter()
            .cartesian_product(&FORMATS)
            .map(|(table, format)| format.file_name(table))
            .chain(charts.iter().map(plot::file_name))
            .chain([LATEX_FILE, PAGE_FILE].map(str::to_owned));
        Self::with_names(path, names, source, whole_sweep, gate)
    }

    pub(super) fn with_names(
        path: &Path,
        names: impl Iterator<Item = impl AsRef<str>>,
        source: Option<&Path>,
        whole_sweep: Option<&str>,
        gate: &Gate,
    ) -> Result<Self, Error> {
        let mut folder = gate.folder(path, REPORT, names)?;
        let rows = path.join(ROWS_FILE);
        let has_source = source.is_some_and(|source| files::is_same_file(source, &rows));
        if !has_source {
            let is_same_sweep = |path: &Path| {
                let first = rows_at(path).and_then(|mut rows| rows.next()?.ok());
                first.is_some_and(|row| Some(row.sweep.as_str()) == whole_sweep)
            };
            folder.check_replacing(ROWS_FILE, is_same_sweep)?;
        }
        Ok(Self { folder, has_source })
    }

    pub(super) fn page(&self) -> PathBuf {
        self.folder.path().join(PAGE_FILE)
    }

    /// Writes each name's text, and the CSV in `rows`, which `read_rows` can read once more. Gives
    /// notes on what was kept of the earlier report.
    pub(super) fn write(
        mut self,
        texts: &[(String, String)],
        rows: &mut (impl Read + Seek),
        read_rows: impl FnOnce() -> Result<Rows, Error>,
    ) -> Result<Vec<String>, Error> {
        for (name, _) in texts {
            self.folder.check(name)?;
        }
        let mut notes = Vec::new();
        if let Some(copies) = self.folder.keep_copies_of_unlisted()? {
            let copies = copies.display();
            notes.push(format!(
                "in case you had edited the earlier report, its files are copied to {copies}"
            ));
        }
        if !self.has_source {
            self.folder.check(ROWS_FILE)?;
            if let Some(earlier) = rows_at(&self.folder.path().join(ROWS_FILE))
                && !are_among(earlier, read_rows()?)
            {
                let copy = self.folder.keep_copy(ROWS_FILE)?;
                let copy = copy.display();
                notes.push(format!("the earlier report's rows are kept in {copy}"));
            }
            self.folder.write_from(ROWS_FILE, rows)?;
        }
        for (name, text) in texts {
            self.folder.write(name, text)?;
        }
        self.folder.finish()?;
        Ok(notes)
    }
}

fn rows_at(path: &Path) -> Option<Rows> {
    path.is_file().then(|| Rows::open(path))?.ok()
}

/// Whether each of the `earlier` rows is among the `later`. Both are in order. A game that was timed
/// again is the same game.
fn are_among(earlier: Rows, later: Rows) -> bool {
    let mut later = later.flatten();
    let is_among = |row: Row| {
        let found = later.find(|other| other.index >= row.index);
        found.is_some_and(|other| {
            let seconds = other.seconds.or(row.seconds);
            other == Row { seconds, ..row }
        })
    };
    earlier
        .map_ok(is_among)
        .all(|is_among| is_among == Ok(true))
}

/// The files of a report that has no manifest, as those of release 0.1.1 have not: its page, and the
/// files that the page links to, if they still agree with it.
fn files_linked_from_page(folder: &Path) -> Vec<String> {
    let read = |name: &str| {
        let path = folder.join(name);
        let bytes = path.is_file().then(|| files::head(&path, 256 * MIB));
        String::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    };
    let page = read(PAGE_FILE);
    if !page.starts_with("<!DOCTYPE html><html") || !page.contains(&format!("<title>{TITLE}")) {
        return Vec::new();
    }
    let has_heading = |heading: &str| page.contains(&format!(">{heading}</th>"));
    let agrees = |name: &&str| {
        if *name == ROWS_FILE {
            return rows_at(&folder.join(name)).is_some();
        }
        let text = read(name);
        let first_cell = text.trim_start_matches("| ").split([',', '|']).next();
        match name.rsplit('.').next() {
            Some("svg") => !text.is_empty() && page.contains(&text),
            Some("csv" | "md") => {
                first_cell.is_some_and(|cell| has_heading(cell.replace('\\', "").trim()))
            }
            _ if *name == LATEX_FILE => {
                text.starts_with("\\documentclass{article}\n\\usepackage{longtable}\n")
                    && text.contains(&format!("\\begin{{document}}\n\\section*{{{TITLE}"))
            }
            _ => text.starts_with("\\begin{tabular}") && text.ends_with("\\end{tabular}\n"),
        }
    };
    let links = page.split("<a href=\"").skip(1);
    let linked = links.filter_map(|rest| Some(rest.split_once('"')?.0));
    let names = linked.chain([LATEX_FILE]).filter(agrees).chain([PAGE_FILE]);
    names.map(str::to_owned).collect()
}
