//! The folders that were handed in, and whether one has changed since it was marked.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use parking_lot::Mutex;

use crate::lab::table::file_stem;
use crate::model::{Error, files};

/// What tools leave in a folder, which is no part of anybody's work.
const LITTER: [&str; 4] = ["__pycache__", "__MACOSX", ".git", ".DS_Store"];
/// Beside an entry's games: a line for each file that its program has written in its own folder,
/// with the checksum that it had before, or `new`.
const WRITTEN_FILES: &str = "written-files.txt";

/// A file's length and when it was last written.
type Stamp = (u64, Option<SystemTime>);

pub struct Entry {
    pub name: String,
    /// Its name in paths. It is plain, and differs from any other entry's in more than case.
    pub slug: String,
    /// The path is absolute.
    pub folder: PathBuf,
    /// A checksum of all that was handed in.
    pub fingerprint: u32,
    checksums: BTreeMap<PathBuf, u32>,
    /// The kinds of file that the command names, such as `py`.
    code: Vec<OsString>,
    written_list: PathBuf,
    stamps: Mutex<BTreeMap<PathBuf, Stamp>>,
}

/// The entries in `submissions` by name, and the names of the files that lie loose beside them.
/// `games` is the folder that holds a folder of games for each.
pub fn find(
    submissions: &Path,
    games: &Path,
    command: &[String],
) -> Result<(Vec<Entry>, Vec<String>), Error> {
    let cannot_list = |error: io::Error| {
        Error::new(format!("cannot list this folder: {error}")).within(submissions.display())
    };
    let games = games.canonicalize().map_err(cannot_list)?;
    let mut entries = Vec::new();
    let mut loose = Vec::new();
    for item in
        fs::read_dir(submissions.canonicalize().map_err(cannot_list)?).map_err(cannot_list)?
    {
        let path = item.map_err(cannot_list)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || LITTER.contains(&&*name) || games.starts_with(&path) {
            continue;
        }
        if path.is_dir() {
            entries.push(Entry::new(&path, &games, command));
        } else {
            loose.push(name.into_owned());
        }
    }
    entries.sort_by(|a, b| a.folder.cmp(&b.folder));
    loose.sort();
    Ok((entries, loose))
}

impl Entry {
    fn new(folder: &Path, games: &Path, command: &[String]) -> Self {
        let exact_name = folder.file_name().unwrap_or_default();
        let name = exact_name.to_string_lossy().into_owned();
        let mut slug = file_stem(&name).to_lowercase().trim_matches('-').to_owned();
        if slug != name {
            slug += &format!("_{:08x}", crc32fast::hash(exact_name.as_encoded_bytes()));
        }
        let mut entry = Self {
            written_list: games.join(&slug).join(WRITTEN_FILES),
            name,
            slug,
            folder: folder.to_owned(),
            fingerprint: 0,
            code: command
                .iter()
                .map(|word| kind_of(Path::new(word)))
                .collect(),
            stamps: Mutex::new(stamps(folder)),
            checksums: BTreeMap::new(),
        };
        entry.checksums = entry.present_checksums();
        entry.fingerprint = crc32fast::hash(format!("{:?}", entry.checksums).as_bytes());
        entry
    }

    pub fn has_changed(&self) -> bool {
        self.present_checksums() != self.checksums
    }

    /// A checksum of each file. One that the program writes keeps what it had before, if anything.
    fn present_checksums(&self) -> BTreeMap<PathBuf, u32> {
        let list = fs::read_to_string(&self.written_list).unwrap_or_default();
        let mut written = BTreeMap::new();
        for (before, file) in list.lines().filter_map(|line| line.split_once(' ')) {
            written
                .entry(PathBuf::from(file))
                .or_insert(before.parse().ok());
        }
        for file in files_in(&self.folder) {
            let path = self.folder.join(&file);
            // A file that cannot be read counts by its name, and changes once it can be.
            written
                .entry(file)
                .or_insert_with(|| Some(checksum(&path).unwrap_or(0)));
        }
        let present = written.into_iter();
        present.filter_map(|(file, it)| Some((file, it?))).collect()
    }

    /// Notes the files that have been written while its program ran, such as a log. They are no new
    /// version of the entry, unless they are code.
    pub fn note_written_files(&self) -> Result<(), Error> {
        let mut before = self.stamps.lock();
        let now = stamps(&self.folder);
        let list = fs::read_to_string(&self.written_list).unwrap_or_default();
        let mut lines = String::new();
        for file in before.keys().chain(now.keys()).unique() {
            let ending = format!(" {}\n", file.display());
            if before.get(file) != now.get(file)
                && !self.code.contains(&kind_of(file))
                && !list.contains(&ending)
            {
                let checksum = self.checksums.get(file).map(u32::to_string);
                lines += checksum.as_deref().unwrap_or("new");
                lines += &ending;
            }
        }
        *before = now;
        if lines.is_empty() {
            return Ok(());
        }
        let path = &self.written_list;
        files::make_folder(path.parent().unwrap_or(path))?;
        let list = File::options().append(true).create(true).open(path);
        list.and_then(|mut list| list.write_all(lines.as_bytes()))
            .map_err(|error| files::cannot("write", path, error))
    }
}

/// A file's ending, or with none its name.
fn kind_of(file: &Path) -> OsString {
    file.extension()
        .or(file.file_name())
        .unwrap_or_default()
        .to_owned()
}

fn stamps(folder: &Path) -> BTreeMap<PathBuf, Stamp> {
    let stamped = |file: PathBuf| {
        let metadata = folder.join(&file).symlink_metadata().ok()?;
        Some((file, (metadata.len(), metadata.modified().ok())))
    };
    files_in(folder).into_iter().filter_map(stamped).collect()
}

/// The paths from `folder` of all that is under it but folders. No link is followed.
fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    let mut unvisited = vec![PathBuf::new()];
    while let Some(inner) = unvisited.pop() {
        for item in fs::read_dir(folder.join(&inner))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = item.file_name();
            if LITTER.iter().any(|litter| name == *litter) {
                continue;
            }
            if item.file_type().is_ok_and(|kind| kind.is_dir()) {
                unvisited.push(inner.join(name));
            } else {
                files.insert(inner.join(name));
            }
        }
    }
    files
}

fn checksum(path: &Path) -> io::Result<u32> {
    let metadata = path.metadata()?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Ok(0);
    }
    let mut crc = crc32fast::Hasher::new();
    // Making a script executable is a change that mends an entry.
    #[cfg(unix)]
    crc.update(&(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100).to_le_bytes());
    let mut file = BufReader::new(io::Read::take(File::open(path)?, metadata.len()));
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        crc.update(chunk);
        file.consume(length);
    }
    Ok(crc.finalize())
}
