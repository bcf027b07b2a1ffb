//! The list of the files that Mazemind has written into a folder, with their checksums.
//!
//! A CSV file cannot say who wrote it, and no file shows whether it has been edited since. The
//! manifest answers both. Each line is a CRC-32 in hexadecimal, a space and a name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use super::{MIB, cannot, head, make_folder};
use crate::model::Error;

/// The hidden folder, inside a folder of outputs, for manifests and backups.
pub const HIDDEN_FOLDER: &str = ".mazemind";

pub struct Manifest {
    folder: PathBuf,
    path: PathBuf,
}

impl Manifest {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self {
            folder: folder.to_owned(),
            path: folder.join(HIDDEN_FOLDER).join(name),
        }
    }

    /// The listed files that are still as they were written, or `None` if there is no list.
    pub fn unchanged_files(&self) -> Option<BTreeSet<String>> {
        let bytes = self.path.is_file().then(|| head(&self.path, 64 * MIB))?;
        let text = String::from_utf8_lossy(&bytes);
        let is_unchanged = |&(listed, name): &(&str, &str)| {
            let is_listed = |checksum| u32::from_str_radix(listed, 16) == Ok(checksum);
            is_inside(name) && checksum_at(&self.folder.join(name)).is_some_and(is_listed)
        };
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        let unchanged = entries.filter(is_unchanged);
        Some(unchanged.map(|(_, name)| name.to_owned()).collect())
    }

    /// Lists a file that is about to be written. Its earlier line stays, so that if the process is
    /// killed either version is recognised.
    pub fn add(&self, name: &str, checksum: u32) -> Result<(), Error> {
        make_folder(&self.folder.join(HIDDEN_FOLDER))?;
        let opened = File::options().create(true).append(true).open(&self.path);
        opened
            .and_then(|mut file| file.write_all(line(name, checksum).as_bytes()))
            .map_err(|error| cannot("write", &self.path, error))
    }

    /// Lists these files and no others.
    pub fn replace(&self, files: &BTreeMap<String, u32>) -> Result<(), Error> {
        make_folder(&self.folder.join(HIDDEN_FOLDER))?;
        let lines = files.iter().map(|(name, checksum)| line(name, *checksum));
        super::write(&self.path, String::from_iter(lines))
    }
}

fn line(name: &str, checksum: u32) -> String {
    format!("{checksum:08x} {name}\n")
}

/// Whether `name` stays inside the folder that it is joined to.
pub fn is_inside(name: impl AsRef<Path>) -> bool {
    let mut parts = name.as_ref().components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}

pub fn checksum_at(path: &Path) -> Option<u32> {
    // Opening a named pipe would wait for ever.
    let file = path.is_file().then(|| File::open(path))?;
    file.and_then(checksum).ok()
}

/// The CRC-32 of all that `source` holds.
pub fn checksum(source: impl Read) -> io::Result<u32> {
    let mut reader = flate2::CrcReader::new(source);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
