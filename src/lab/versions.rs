//! Which version of each program plays a sweep, so that no row is credited to another.
//!
//! A program's code is part of the sweep's id. Its data files cannot be, because it may write some
//! of them, such as a log. So each row lists the data files that have not changed since the sweep
//! began, and the sweep goes on only while those stay the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexSet;

use crate::external::Sources;
use crate::model::{Error, files};

/// The checksums of data files, by path.
pub type Checksums = BTreeMap<String, u32>;

/// A file as it was when the sweep began.
struct Snapshot {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    checksum: u32,
}

fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// It is 0 for a file that cannot be read.
pub fn checksum_of(path: &Path) -> u32 {
    File::open(path).and_then(files::checksum).unwrap_or(0)
}

impl Snapshot {
    fn take(path: PathBuf) -> Self {
        Self {
            stamp: stamp_of(&path),
            checksum: checksum_of(&path),
            path,
        }
    }

    fn is_untouched(&self) -> bool {
        stamp_of(&self.path) == self.stamp
    }
}

pub struct Versions {
    code: Vec<Snapshot>,
    data: Vec<Snapshot>,
}

impl Versions {
    /// Notes the files of the programs among `agents`, around `start`, which starts each once. Data
    /// is noted first, since starting may write a log, and code last, since starting may compile it.
    pub fn around<T>(
        agents: &[String],
        start: impl FnOnce() -> Result<T, Error>,
    ) -> Result<(T, Self), Error> {
        let snapshots = |files: fn(Sources) -> IndexSet<PathBuf>| {
            let paths = agents
                .iter()
                .map(|agent| Sources::of(agent))
                .flat_map(files);
            paths.map(Snapshot::take).collect()
        };
        let data = snapshots(|sources| sources.data);
        let started = start()?;
        let code = snapshots(|sources| sources.code);
        Ok((started, Self { code, data }))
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
        let message = "this file changed while its program was playing, so the sweep stopped; \
            undo the change to go on, or start a new sweep";
        Err(Error::new(message).within(edited.path.display()))
    }

    /// The data files as they were when the sweep began.
    pub fn data_at_start(&self) -> Checksums {
        checksums(self.data.iter())
    }

    /// Those of them that nothing has written to since.
    pub fn untouched_data(&self) -> Checksums {
        checksums(self.data.iter().filter(|file| file.is_untouched()))
    }
}

fn checksums<'a>(files: impl Iterator<Item = &'a Snapshot>) -> Checksums {
    let entry = |file: &Snapshot| (file.path.display().to_string(), file.checksum);
    files.map(entry).collect()
}

/// A file that both list, with different contents.
pub fn differing<'a>(first: &'a Checksums, second: &Checksums) -> Option<&'a String> {
    let differs = |(path, checksum): &(&String, &u32)| {
        second.get(*path).is_some_and(|other| other != *checksum)
    };
    first.iter().find(differs).map(|(path, _)| path)
}

/// The CSV's cell, such as `weights.txt:0a1b2c3d`.
pub fn to_cell(checksums: &Checksums) -> String {
    let words = checksums.iter();
    shell_words::join(words.map(|(path, checksum)| format!("{path}:{checksum:08x}")))
}

pub fn from_cell(cell: &str) -> Option<Checksums> {
    let entry = |word: &String| {
        let (path, checksum) = word.rsplit_once(':')?;
        Some((path.to_owned(), u32::from_str_radix(checksum, 16).ok()?))
    };
    shell_words::split(cell).ok()?.iter().map(entry).collect()
}
