//! Which version of each program plays a sweep, so that no row is credited to another.
//!
//! A program's code is part of the sweep's id. Its data files cannot be, because it may write some
//! of them, such as a log. So each row lists the data files, and marks those that have been written
//! since the sweep began. The sweep goes on only while the others stay the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use web_time::Instant;

use crate::model::{Error, files};
use crate::run::programs::{Sources, files_in};

/// The checksums of data files, by path. One that was written during the sweep has none.
pub type Checksums = BTreeMap<String, Option<u32>>;

const WRITTEN: &str = "written";
/// Looking for new files reads all of a program's code, which is too slow to do for every row.
const TIME_BETWEEN_SEARCHES: Duration = Duration::from_secs(1);

/// A file, or the files of a folder, as it was when the sweep began.
struct Snapshot {
    path: PathBuf,
    stamps: Vec<(SystemTime, u64)>,
    checksum: u32,
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        files_in(path).collect()
    } else {
        vec![path.to_owned()]
    }
}

fn stamps_of(path: &Path) -> Vec<(SystemTime, u64)> {
    let stamp = |file: PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files_at(path).into_iter().filter_map(stamp).collect()
}

/// Of a file or a folder's files. It is 0 for a file that cannot be read.
pub fn checksum_of(path: &Path) -> u32 {
    let of_file = |file| File::open(file).and_then(files::checksum).unwrap_or(0);
    let checksums = files_at(path).into_iter().map(of_file);
    checksums.fold(0, |sum: u32, checksum| sum.rotate_left(1) ^ checksum)
}

impl Snapshot {
    fn take(path: PathBuf) -> Self {
        Self {
            stamps: stamps_of(&path),
            checksum: checksum_of(&path),
            path,
        }
    }

    fn is_untouched(&self) -> bool {
        stamps_of(&self.path) == self.stamps
    }
}

pub struct Versions {
    agents: Vec<String>,
    code: Vec<Snapshot>,
    data: Vec<Snapshot>,
    /// The data files that the latest search found, and when that was.
    latest: Mutex<Option<(BTreeSet<PathBuf>, Instant)>>,
}

fn data_of(agents: &[String]) -> impl Iterator<Item = PathBuf> {
    agents.iter().flat_map(|agent| Sources::of(agent).data)
}

impl Versions {
    /// Calls `start`, which starts each program once, and takes checksums of the programs' files.
    /// Data is read before, since starting may write a log, and code after, since starting may
    /// compile it.
    pub fn around<T>(
        agents: &[String],
        start: impl FnOnce() -> Result<T, Error>,
    ) -> Result<(T, Self), Error> {
        let data = data_of(agents).map(Snapshot::take).collect();
        let started = start()?;
        let code = agents.iter().flat_map(|agent| Sources::of(agent).code);
        let versions = Self {
            agents: agents.to_vec(),
            code: code.map(Snapshot::take).collect(),
            data,
            latest: Mutex::default(),
        };
        Ok((started, versions))
    }

    pub fn code_checksums(&self) -> impl Iterator<Item = u32> {
        self.code.iter().map(|file| file.checksum)
    }

    /// A program is started again for later games, and would then be the edited one.
    pub fn check_code(&self) -> Result<(), Error> {
        let is_edited =
            |file: &&Snapshot| !file.is_untouched() && checksum_of(&file.path) != file.checksum;
        let Some(edited) = self.code.iter().find(is_edited) else {
            return Ok(());
        };
        let message = "this file changed while its agent was playing, so the sweep stopped; \
                undo the change to go on, or start a new sweep";
        Err(Error::new(message).within(edited.path.display()))
    }

    /// The data files as they were when the sweep began.
    pub fn data_at_start(&self) -> Checksums {
        let entry = |file: &Snapshot| (file.path.display().to_string(), Some(file.checksum));
        self.data.iter().map(entry).collect()
    }

    /// The data files for a row that has just been played. The list is cached, but always refreshed
    /// for the last row, which a resumed sweep compares with.
    pub fn data_now(&self, is_last: bool) -> Checksums {
        if self.code.is_empty() && self.data.is_empty() {
            return Checksums::new();
        }
        let mut latest = self.latest.lock();
        latest.take_if(|(_, time)| is_last || time.elapsed() > TIME_BETWEEN_SEARCHES);
        let (found, _) =
            latest.get_or_insert_with(|| (data_of(&self.agents).collect(), Instant::now()));
        let new = found.iter().map(|path| (path, None));
        let old = self
            .data
            .iter()
            .map(|file| (&file.path, file.is_untouched().then_some(file.checksum)));
        let entries = new.chain(old);
        entries
            .map(|(path, checksum)| (path.display().to_string(), checksum))
            .collect()
    }
}

/// A file that has changed, appeared or gone between two lists, and that neither says was written.
pub fn differing<'a>(first: &'a Checksums, second: &'a Checksums) -> Option<&'a String> {
    first.keys().chain(second.keys()).find(|path| {
        let both = [first.get(*path), second.get(*path)];
        both[0] != both[1] && !both.contains(&Some(&None))
    })
}

/// The CSV's cell, such as `log.txt:written weights.txt:0a1b2c3d`.
pub fn to_cell(checksums: &Checksums) -> String {
    shell_words::join(checksums.iter().map(|(path, checksum)| match checksum {
        Some(checksum) => format!("{path}:{checksum:08x}"),
        None => format!("{path}:{WRITTEN}"),
    }))
}

pub fn from_cell(cell: &str) -> Option<Checksums> {
    let entry = |word: &String| {
        let (path, checksum) = match word.rsplit_once(':')? {
            (path, WRITTEN) => (path, None),
            (path, digits) => (path, Some(u32::from_str_radix(digits, 16).ok()?)),
        };
        Some((path.to_owned(), checksum))
    };
    shell_words::split(cell).ok()?.iter().map(entry).collect()
}
