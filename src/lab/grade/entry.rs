//! One submission, ready to be marked, and the checksum that tells its versions apart.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::disk::is_executable;
use super::download::{LARGEST_ENTRY, Origin, Student};
use crate::lab::fingerprint::quoted;
use crate::lab::table::file_stem;
use crate::model::files;

pub struct Entry {
    /// The name of its folder in the download.
    pub name: String,
    /// Its name in the marker's paths. It is plain, and differs from any other entry's in more
    /// than case.
    pub slug: String,
    pub origin: Option<Origin>,
    pub contents: Contents,
    /// A checksum of all that it plays with.
    pub fingerprint: u32,
}

/// What was handed in, as the command will find it.
#[derive(Default)]
pub struct Contents {
    /// A copy, which is copied again for each game.
    pub folder: PathBuf,
    /// Why it cannot be started at all.
    pub problem: Option<String>,
    /// Where its program was, if that was not under the right name at the top of its folder.
    pub program_found_at: Option<String>,
    /// The files that have been given back the names that Canvas changed.
    pub restored_names: Vec<String>,
    /// A list of its files, if it has none that the command names.
    pub other_files: Option<String>,
}

impl Entry {
    pub fn new(name: String, origin: Option<Origin>, contents: Contents) -> Self {
        let mut slug = file_stem(&name).to_lowercase().trim_matches('-').to_owned();
        if slug != name {
            slug += &format!("_{:08x}", crc32fast::hash(name.as_bytes()));
        }
        let text = contents
            .problem
            .clone()
            .unwrap_or_else(|| listing(&contents.folder));
        Self {
            fingerprint: crc32fast::hash(text.as_bytes()),
            name,
            slug,
            origin,
            contents,
        }
    }

    /// What pages and messages call it: its students' names, or else its own.
    pub fn title(&self) -> String {
        let names = self
            .students()
            .iter()
            .map(|student| &student.name)
            .join(", ");
        if names.is_empty() {
            self.name.clone()
        } else {
            names
        }
    }

    /// Who handed it in, where the download says.
    pub fn students(&self) -> &[Student] {
        self.origin.as_ref().map_or(&[], |origin| &origin.students)
    }
}

/// Each file's path and checksum.
fn listing(folder: &Path) -> String {
    let walk = WalkDir::new(folder).sort_by_file_name();
    let items = walk.into_iter().flatten();
    let mut lines = items.filter(|item| !item.file_type().is_dir()).map(|item| {
        let path = item.path().strip_prefix(folder).unwrap_or(item.path());
        // A link that leads nowhere counts by its name, and changes once it can be read.
        let checksum = checksum(item.path()).unwrap_or(0);
        format!("{}: {checksum}", quoted(&path.to_string_lossy()))
    });
    format!("{{{}}}", lines.join(", "))
}

fn checksum(path: &Path) -> io::Result<u32> {
    let metadata = path.metadata()?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Ok(0);
    }
    // Making a script executable is a change that mends an entry.
    let mode: u32 = if is_executable(&metadata) { 0o100 } else { 0 };
    let bytes = mode.to_le_bytes();
    let mode = if cfg!(unix) { bytes.as_slice() } else { &[] };
    files::checksum(mode.chain(File::open(path)?.take(metadata.len().min(LARGEST_ENTRY))))
}
