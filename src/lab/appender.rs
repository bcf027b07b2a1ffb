//! Appending rows to a sweep's CSV, so that an interrupted sweep can always be resumed.

use std::fs::File;
use std::io::{self, Seek};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Shard;
use super::columns::Columns;
use super::csv_file::{Rows, write_to};
use super::row::Row;
use crate::model::files::Output;
use crate::model::{Error, files};

/// The most work that a kill can cost, beyond the games being played.
const TIME_BETWEEN_FLUSHES: Duration = Duration::from_millis(20);

/// Overwrites `file` with `source`, and only then truncates it. The two begin alike unless a
/// spreadsheet saved the file, so being killed midway loses nothing.
fn overwrite(file: &mut File, source: &mut File) -> io::Result<()> {
    source.rewind()?;
    file.rewind()?;
    let length = io::copy(source, file)?;
    file.set_len(length)
}

/// A CSV that rows are being added to.
pub struct Appender {
    writer: csv::Writer<File>,
    path: PathBuf,
    last_flush: Instant,
}

impl Appender {
    /// Opens the file, and calls `recall` with each row in it. They must be of this `shard` of the
    /// sweep with this `id`.
    pub fn resume(
        output: &Output,
        columns: &Columns,
        id: &str,
        shard: Shard,
        mut recall: impl FnMut(&Row),
    ) -> Result<Self, Error> {
        let path = output.path();
        let cannot_write = |error| files::cannot("write", path, error);
        // The lock is on the file itself, so the file is mended in place and never replaced.
        let mut file = output.open_to_continue()?;
        let foreign = || {
            let message = "this file holds rows of a different sweep or shard, or of another \
                version of an external agent; name another file, or delete it";
            Error::new(message).within(path.display())
        };
        let mut earlier = None;
        if file.metadata().map_err(cannot_write)?.len() > 0 {
            let rows = Rows::read(file.try_clone().map_err(cannot_write)?, path)?;
            if rows.columns.version == 1 {
                let message = "this file is in version 1 of the format, which `report` reads but \
                               no sweep continues; name another file";
                return Err(Error::new(message).within(path.display()));
            }
            if rows.columns != *columns {
                return Err(foreign());
            }
            earlier = Some(rows);
        }
        let checked = (0..).zip(earlier.into_iter().flatten()).map(|(nth, row)| {
            let row = row?;
            if row.sweep != id || row.index != shard.index(nth) {
                return Err(foreign());
            }
            recall(&row);
            Ok(row)
        });
        // Writing it anew drops a torn last row, and undoes whatever a spreadsheet did to the
        // format.
        let mut mended = tempfile::tempfile().map_err(cannot_write)?;
        write_to(&mut mended, path, columns, checked)?;
        overwrite(&mut file, &mut mended).map_err(cannot_write)?;
        Ok(Self {
            writer: csv::Writer::from_writer(file),
            path: path.to_owned(),
            last_flush: Instant::now(),
        })
    }

    pub fn add(&mut self, record: &[String]) -> Result<(), Error> {
        self.writer
            .write_record(record)
            .map_err(|error| files::cannot("write", &self.path, error))?;
        if self.last_flush.elapsed() > TIME_BETWEEN_FLUSHES {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.last_flush = Instant::now();
        self.writer
            .flush()
            .map_err(|error| files::cannot("write", &self.path, error))
    }
}
