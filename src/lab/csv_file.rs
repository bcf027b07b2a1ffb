//! A sweep's CSV file, as a stream of rows.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;

use super::columns::Columns;
use super::row::{Row, SWEEP_ID_LENGTH};
use crate::model::files::{Gate, Kind, Output};
use crate::model::{Error, files};

const LONGEST_HEADER: u64 = 4096;

/// The rows of a CSV, however a spreadsheet may have saved it.
pub struct Rows {
    pub columns: Columns,
    width: usize,
    records: std::iter::Peekable<csv::StringRecordsIntoIter<Box<dyn Read + Send>>>,
    pub path: PathBuf,
}

impl Rows {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| files::cannot("read", path, error))?;
        Self::read(file, path)
    }

    /// The rows in `source`, which errors call `path`.
    pub fn read(source: impl Read + Send + 'static, path: &Path) -> Result<Self, Error> {
        let cannot_read = |error: io::Error| files::cannot("read", path, error);
        let mut text = DecodeReaderBytes::new(source);
        let mut start = Vec::new();
        text.by_ref()
            .take(LONGEST_HEADER)
            .read_to_end(&mut start)
            .map_err(cannot_read)?;
        let not_ours = || {
            let message = "the first line is not the header that a sweep writes; keep its \
                columns and their order, and add none";
            Error::new(message).at(1, 1).within(path.display())
        };
        // Some other large file, with no end to its first line, would be read into memory whole.
        let opening = String::from_utf8_lossy(&start).to_lowercase();
        if !opening.contains("outcome") {
            return Err(not_ours());
        }
        // No column's name holds a separator, so the first one met is the file's.
        let delimiter = start.iter().copied().find(|byte| b",;\t".contains(byte));
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .delimiter(delimiter.unwrap_or(b','))
            .flexible(true)
            .has_headers(false);
        let whole: Box<dyn Read + Send> = Box::new(Cursor::new(start).chain(text));
        let mut records = reader.from_reader(whole).into_records().peekable();
        let Some(Ok(header)) = records.find(|record| !record.as_ref().is_ok_and(is_blank)) else {
            return Err(not_ours());
        };
        let columns = Columns::from_header(&header).ok_or_else(not_ours)?;
        Ok(Self {
            width: columns.header().len(),
            columns,
            records,
            path: path.to_owned(),
        })
    }
}

fn is_blank(record: &csv::StringRecord) -> bool {
    record.iter().all(|cell| cell.trim().is_empty())
}

/// A last row that was cut short by a kill is passed over, and is then simply a missing game.
impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self
            .records
            .find(|record| !record.as_ref().is_ok_and(is_blank))?;
        let position = record
            .as_ref()
            .map_or_else(csv::Error::position, csv::StringRecord::position);
        let line = position.map_or(1, |position| position.line() as usize);
        let cells = record.as_ref().ok();
        let id = cells.and_then(|cells| cells.get(self.width - 1));
        let is_whole = id.is_some_and(|id| id.len() >= SWEEP_ID_LENGTH);
        if !is_whole && self.records.peek().is_none() {
            return None;
        }
        let row = record
            .map_err(|error| error.to_string())
            .and_then(|record| self.columns.parse(&record));
        Some(row.map_err(|cause| {
            let message =
                format!("this row cannot be read: {cause}; use the file as the sweep wrote it");
            Error::new(message).at(line, 1).within(self.path.display())
        }))
    }
}

/// The row of the CSV in `rows` whose column `row` has `number`.
pub fn find(mut rows: Rows, number: u64) -> Result<Row, Error> {
    let path = rows.path.clone();
    let found = rows.find(|row| !row.as_ref().is_ok_and(|row| row.index + 1 != number));
    found.unwrap_or_else(|| {
        let message = format!("no game has {number} in the column `row`; choose one that is there");
        Err(Error::new(message).within(path.display()))
    })
}

const FILE: Kind = Kind {
    name: "a sweep's CSV",
    recognises: |path| Rows::open(path).is_ok(),
};

/// Checks that a sweep's rows may be written at `path`.
pub fn output(path: &Path, gate: &Gate) -> Result<Output, Error> {
    gate.file(path, FILE).map_err(|error| {
        // It is the header that tells a sweep's CSV from any other file.
        let has_other_header = path.is_file() && !(FILE.recognises)(path);
        if has_other_header {
            error.at(1, 1)
        } else {
            error
        }
    })
}

/// A file for rows that the user has not asked to keep. It lasts as long as its folder.
pub fn scratch() -> Result<(tempfile::TempDir, Output), Error> {
    let folder = tempfile::tempdir()
        .map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
    let output = output(&folder.path().join("games.csv"), &Gate::new([], false))?;
    Ok((folder, output))
}

pub fn write_to(
    file: &mut dyn Write,
    path: &Path,
    columns: &Columns,
    rows: impl Iterator<Item = Result<Row, Error>>,
) -> Result<(), Error> {
    let cannot_write = |error| files::cannot("write", path, error);
    let mut writer = csv::Writer::from_writer(file);
    writer
        .write_record(columns.header())
        .map_err(cannot_write)?;
    for row in rows {
        let record = columns.record(&row?);
        writer.write_record(record).map_err(cannot_write)?;
    }
    writer
        .flush()
        .map_err(|error| files::cannot("write", path, error))
}

/// Equally long `records` as the text of a CSV file.
pub fn to_text(records: impl Iterator<Item = impl IntoIterator<Item = String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record).expect("rows are equally long");
    }
    String::from_utf8(writer.into_inner().expect("memory can be written")).expect("text went in")
}
