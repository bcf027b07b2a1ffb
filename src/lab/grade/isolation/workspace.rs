//! The temporary folder of one entry in one game. It is deleted when it is dropped.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use walkdir::WalkDir;

use crate::lab::grade::disk::{PrivateFolder, is_executable, make_link};
use crate::model::Error;
use crate::run::programs::while_none_starts;

/// The least that a file takes on a disk.
const BLOCK: u64 = 4096;
const TIME_BETWEEN_MEASUREMENTS: Duration = Duration::from_millis(200);

pub struct Workspace {
    folder: PrivateFolder,
    size_at_start: u64,
    /// When the folder is next measured.
    next_measurement: Mutex<Instant>,
}

impl Workspace {
    pub fn empty() -> io::Result<Self> {
        let workspace = Self {
            folder: PrivateFolder::new()?,
            size_at_start: 0,
            next_measurement: Mutex::new(Instant::now() + TIME_BETWEEN_MEASUREMENTS),
        };
        fs::create_dir(workspace.entry())?;
        fs::create_dir(workspace.temporary())?;
        Ok(workspace)
    }

    /// A failure here is the machine's and not the entry's, so it is an error and not a verdict.
    pub fn with_copy_of(folder: &Path) -> Result<Self, Error> {
        let copied = Self::empty().and_then(|mut workspace| {
            copy_contents(folder, &workspace.entry())?;
            workspace.size_at_start = workspace.size();
            Ok(workspace)
        });
        copied.map_err(|error| {
            let message =
                format!("cannot copy a submission here: {error}; make room, or set `TMPDIR`");
            Error::new(message).within(std::env::temp_dir().display())
        })
    }

    /// The bytes that have been added, or 0 if the last measurement was too recent for another.
    pub fn growth(&self) -> u64 {
        let mut next = self.next_measurement.lock();
        let started = Instant::now();
        if started < *next {
            return 0;
        }
        let size = self.size();
        // A folder of many files is slow to measure, so that is held to a tenth of the time.
        *next = started + TIME_BETWEEN_MEASUREMENTS.max(10 * started.elapsed());
        size.saturating_sub(self.size_at_start)
    }

    fn size(&self) -> u64 {
        let items = WalkDir::new(self.root()).into_iter().flatten();
        items
            .filter_map(|item| Some(item.metadata().ok()?.len().max(BLOCK)))
            .sum()
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// The copy of the entry's folder, in which it starts.
    pub fn entry(&self) -> PathBuf {
        self.root().join("entry")
    }

    /// Its home and temporary folder, when it is confined.
    pub fn temporary(&self) -> PathBuf {
        self.root().join("tmp")
    }
}

/// Links are copied as links. Following one would copy a file that the entry may not read.
fn copy_contents(from: &Path, to: &Path) -> io::Result<()> {
    for item in WalkDir::new(from).min_depth(1).sort_by_file_name() {
        let item = item?;
        let copy = to.join(item.path().strip_prefix(from).map_err(io::Error::other)?);
        if item.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if item.file_type().is_symlink() {
            make_link(&fs::read_link(item.path())?, &copy)?;
        } else if is_executable(&item.metadata()?) {
            while_none_starts(|| fs::copy(item.path(), copy))?;
        } else {
            fs::copy(item.path(), copy)?;
        }
    }
    Ok(())
}
