//! Adding rows to a sweep's CSV, so that the sweep can always go on from it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Shard;
use super::columns::Columns;
use super::csv_file::{Rows, write_to};
use super::row::Row;
use crate::model::{Error, files};

/// The most work that a kill can cost, beyond the games being played.
const TIME_BETWEEN_FLUSHES: Duration = Duration::from_millis(20);

const IN_USE: &str = if cfg!(windows) {
    "another sweep or a spreadsheet has this file open; close it, and give each shard its own"
} else {
    "another sweep is writing to this file; give each shard its own"
};

/// Gives `file` the contents of `source`. It is cut to length only afterwards, so if the two begin
/// alike, as they do unless a spreadsheet has saved the file, a kill meanwhile loses nothing.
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
    /// Opens the file, and shows `recall` each row that an earlier try left of this `shard` of the
    /// sweep with this `id`.
    pub fn resume(
        path: &Path,
        columns: &Columns,
        id: &str,
        shard: Shard,
        mut recall: impl FnMut(&Row),
    ) -> Result<Self, Error> {
        let cannot_write = |error| files::cannot("write", path, error);
        // The lock is on the file itself, so the file is mended in place and never replaced.
        let mut file = locked(path)?;
        let mut earlier = None;
        if file.metadata().map_err(cannot_write)?.len() > 0 {
            earlier = Some(Rows::read(file.try_clone().map_err(cannot_write)?, path)?);
        }
        let foreign = || {
            let message = "this file holds rows of a different sweep or shard; name another \
                file, or delete it";
            Error::new(message).within(path.display())
        };
        if earlier.as_ref().is_some_and(|it| it.columns != *columns) {
            return Err(foreign());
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
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.last_flush = Instant::now();
        self.writer
            .flush()
            .map_err(|error| files::cannot("write", &self.path, error))
    }
}

fn locked(path: &Path) -> Result<File, Error> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        let cause = "it is a folder or a device; name an ordinary file";
        return Err(files::cannot("write", path, cause));
    }
    match open_as_only_writer(path) {
        Ok(file) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::new(IN_USE).within(path.display())),
        Err(TryLockError::Error(error)) => Err(files::cannot("write", path, error)),
    }
}

fn for_mending() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> Result<File, TryLockError> {
    let file = for_mending().open(path).map_err(TryLockError::Error)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        // Some clusters' file systems have no locks, and a sweep is still welcome there.
        _ => Ok(file),
    }
}

/// A lock on Windows would keep out readers too, such as a `report` on the rows so far.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = for_mending().share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}
