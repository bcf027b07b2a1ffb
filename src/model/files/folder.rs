//! A folder of outputs, such as a report. It holds one result: writing a new one removes what is
//! left of the last, and leaves every other file alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::gate::{Gate, Kind};
use super::manifest::{HIDDEN_FOLDER, Manifest, checksum, checksum_at, is_inside};
use super::{cannot, make_folder, target, write_with};
use crate::model::Error;

/// A kind of result that is a folder of files. Names are relative to the folder, with `/`.
#[derive(Clone, Copy)]
pub struct FolderKind {
    /// What each of its files is, and which other files they may replace.
    pub file: Kind,
    /// The file name of its manifest, if its files cannot all be recognised by their contents.
    pub manifest: Option<&'static str>,
    /// The names of an earlier result's files, in a folder that has no manifest.
    pub earlier_files: fn(&Path) -> Vec<String>,
}

/// A folder that has passed the [`Gate`].
pub struct OutputFolder {
    gate: Gate,
    path: PathBuf,
    kind: FolderKind,
    /// The earlier result's files, each with the checksum that it had when the folder was checked.
    earlier: BTreeMap<String, u32>,
    /// Whether a manifest listed them. Without one, an edit cannot always be seen.
    has_manifest: bool,
    reserved: BTreeSet<String>,
    /// The new result's files so far, with their checksums.
    written: BTreeMap<String, u32>,
}

impl Gate {
    /// Makes the folder, and checks that the files called `names` may be written in it. Ask for
    /// folders before files, since a file may be meant to go into one.
    pub fn folder(
        &self,
        path: &Path,
        kind: FolderKind,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<OutputFolder, Error> {
        make_folder(path)?;
        target::check_writable(path).map_err(|error| {
            Error::new(format!("cannot write in this folder: {error}")).within(path.display())
        })?;
        let listed = kind
            .manifest
            .and_then(|name| Manifest::new(path, name).unchanged_files());
        let has_manifest = listed.is_some();
        let earlier = listed
            .unwrap_or_else(|| BTreeSet::from_iter((kind.earlier_files)(path)))
            .into_iter()
            .filter(|name| is_inside(name))
            .filter_map(|name| checksum_at(&path.join(&name)).map(|checksum| (name, checksum)));
        let mut folder = OutputFolder {
            gate: self.clone(),
            path: path.to_owned(),
            kind,
            earlier: earlier.collect(),
            has_manifest,
            reserved: BTreeSet::new(),
            written: BTreeMap::new(),
        };
        for name in names {
            folder.check(name.as_ref())?;
        }
        Ok(folder)
    }
}

impl OutputFolder {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Checks that the file called `name` may be written.
    pub fn check(&mut self, name: &str) -> Result<(), Error> {
        self.check_replacing(name, |_| false)
    }

    /// As [`check`](Self::check), and a file that `is_replaceable` counts as an earlier output.
    pub fn check_replacing(
        &mut self,
        name: &str,
        is_replaceable: impl FnOnce(&Path) -> bool,
    ) -> Result<(), Error> {
        let path = self.path.join(name);
        if !is_inside(name) {
            return Err(cannot("write", &path, "its name leads out of the folder"));
        }
        if self.reserved.insert(name.to_owned()) {
            self.gate.reserve(&path)?;
        }
        if is_replaceable(&path) {
            let checksum = checksum_at(&path);
            self.earlier.extend(checksum.map(|sum| (name.into(), sum)));
        }
        let is_ours = || self.is_unchanged(name) || (self.kind.file.recognises)(&path);
        self.gate.check(&path, self.kind.file.name, is_ours)
    }

    /// Whether the file called `name` is one of this result or the last, and has not been edited.
    fn is_unchanged(&self, name: &str) -> bool {
        let known = self.written.get(name).or(self.earlier.get(name));
        known.is_some_and(|known| checksum_at(&self.path.join(name)) == Some(*known))
    }

    /// Writes one file of the result, atomically, and makes the folders that its name has.
    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.write_from(name, &mut Cursor::new(contents))
    }

    /// As [`write`](Self::write), for contents that may be too large for memory.
    pub fn write_from(&mut self, name: &str, source: &mut (impl Read + Seek)) -> Result<(), Error> {
        self.check(name)?;
        let path = self.path.join(name);
        let cannot_write = |error| cannot("write", &path, error);
        source.rewind().map_err(cannot_write)?;
        let checksum = checksum(&mut *source).map_err(cannot_write)?;
        if let Some(manifest) = self.manifest() {
            if self.written.is_empty() {
                manifest.replace(&self.earlier)?;
            }
            manifest.add(name, checksum)?;
        }
        make_folder(path.parent().unwrap_or(&self.path))?;
        write_with(&path, |file| {
            let copied = source.rewind().and_then(|()| io::copy(source, file));
            copied.map(drop).map_err(cannot_write)
        })?;
        self.written.insert(name.to_owned(), checksum);
        Ok(())
    }

    /// Copies the file called `name` to the folder's hidden folder, where nothing removes it, and
    /// gives the copy's path.
    pub fn keep_copy(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.path.join(name);
        let cannot_copy = |error| cannot("copy", &path, error);
        let checksum = File::open(&path).and_then(checksum).map_err(cannot_copy)?;
        let hidden = self.path.join(HIDDEN_FOLDER);
        make_folder(&hidden)?;
        let copy = hidden.join(format!("{checksum:08x}-{}", name.replace('/', "-")));
        write_with(&copy, |file| {
            let copied = File::open(&path).and_then(|mut source| io::copy(&mut source, file));
            copied.map(drop).map_err(cannot_copy)
        })?;
        Ok(copy)
    }

    /// Keeps a copy of each of the earlier result's files, if it has no manifest to show that they
    /// were not edited. Gives the folder of the copies, if it made any.
    pub fn keep_copies_of_unlisted(&self) -> Result<Option<PathBuf>, Error> {
        if self.has_manifest || self.earlier.is_empty() {
            return Ok(None);
        }
        for name in self.earlier.keys() {
            self.keep_copy(name)?;
        }
        Ok(Some(self.path.join(HIDDEN_FOLDER)))
    }

    /// Removes the earlier result's files that the new one has not replaced.
    pub fn finish(self) -> Result<(), Error> {
        let mut listed = self.written.clone();
        for (name, &checksum) in &self.earlier {
            let path = self.path.join(name);
            let is_another_output = self.gate.is_output(&path) && !self.reserved.contains(name);
            if self.written.contains_key(name) || is_another_output || !self.is_unchanged(name) {
                continue;
            }
            if self.gate.is_input(&path) {
                listed.insert(name.clone(), checksum);
                continue;
            }
            fs::remove_file(&path).map_err(|error| cannot("remove", &path, error))?;
            // A folder that still holds anything cannot be removed, and stays.
            for folder in path.ancestors().skip(1) {
                if folder == self.path || fs::remove_dir(folder).is_err() {
                    break;
                }
            }
        }
        self.manifest()
            .map_or(Ok(()), |manifest| manifest.replace(&listed))
    }

    fn manifest(&self) -> Option<Manifest> {
        let name = self.kind.manifest?;
        Some(Manifest::new(&self.path, name))
    }
}

/// The names of what `folder` holds, in order. A folder that cannot be read holds nothing.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    Vec::from_iter(BTreeSet::from_iter(names))
}
