//! The folder that a marking writes to, and what it keeps there for itself.

use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::class::Options;
use super::disk::real_path;
use super::download::MOST_FILES;
use super::secret::Secret;
use crate::lab::Study;
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, HIDDEN_FOLDER, Kind, OutputFolder, names_in};

pub const MARKS: &str = "marks.csv";
pub const GAME_LIST: &str = "games.csv";
pub const OVERVIEW: &str = "index.html";
pub const PAGE: &str = "index.html";
pub const WORST_RUN: &str = "worst.ron";
pub const GAMES: &str = "games";
pub const FOR_MARKER: &str = "entries";
pub const FOR_STUDENT: &str = "feedback";

/// The marker may have edited any of these files, so one is replaced only if the manifest's
/// checksum matches.
const MARKING: FolderKind = FolderKind {
    file: Kind {
        name: "a marking's file",
        recognises: |_| false,
    },
    manifest: Some("marking"),
    earlier_files: version_1_files,
};

pub struct Folder {
    pub path: PathBuf,
    inputs: Vec<PathBuf>,
    force: bool,
}

/// The folder, open for one command to write its results.
pub struct Writer {
    pub output: OutputFolder,
    /// Shards that finish together would otherwise take each other's files for a stranger's.
    _lock: Option<File>,
}

impl Folder {
    pub fn new(options: &Options<'_>, study: &Study) -> Result<Self, Error> {
        let (path, submissions) = (options.out, options.submissions);
        let is_among_entries = real_path(path).starts_with(real_path(submissions));
        let is_new = names_in(path).is_empty();
        let is_a_marking = path.join(GAMES).is_dir() || path.join(HIDDEN_FOLDER).is_dir();
        if is_among_entries && (files::is_same_file(path, submissions) || !(is_new || is_a_marking))
        {
            let message = "this is among the submissions, which are never changed; give `--out` a \
                           folder of its own";
            return Err(Error::new(message).within(path.display()));
        }
        let handed_in = WalkDir::new(submissions)
            .into_iter()
            .filter_entry(|item| !files::is_same_file(item.path(), path));
        let handed_in = handed_in.flatten().take(MOST_FILES);
        let handed_in = handed_in.filter(|item| item.file_type().is_file());
        let mut inputs = options.inputs(study);
        inputs.extend(handed_in.map(DirEntry::into_path));
        Ok(Self {
            path: path.to_owned(),
            inputs,
            force: options.force,
        })
    }

    /// Checks that the files called `names` may be written.
    pub fn open(&self, names: &[String]) -> Result<Writer, Error> {
        files::make_folder(&self.path)?;
        // Some clusters' file systems have no locks, so a failure to lock is ignored.
        let folder = File::open(&self.path).ok();
        let lock = folder.filter(|folder| folder.lock().is_ok());
        let gate = Gate::new(self.inputs.clone(), self.force);
        Ok(Writer {
            output: gate.folder(&self.path, MARKING, names)?,
            _lock: lock,
        })
    }

    /// Whether `marks.csv` may be replaced although it may have been edited: the marker has forced
    /// that, or it is from a version that kept no checksum of it.
    pub fn may_lose_edits(&self) -> bool {
        let manifest = MARKING
            .manifest
            .map(|name| self.path.join(HIDDEN_FOLDER).join(name));
        self.force || !manifest.is_some_and(|manifest| manifest.exists())
    }

    /// The secret of the `study`, made if it has none, and whether it could be kept beside the
    /// study. The folder has a copy, so that a marking goes on when the study has been moved.
    pub fn secret(&self, study: &Path) -> Result<(Secret, bool), Error> {
        let beside = Secret::path_beside(study);
        let copy = self.hidden("secret")?;
        let first_choice = Secret::read(&beside)?.or(Secret::read(&copy)?);
        let first_choice = first_choice.map_or_else(Secret::random, Ok)?;
        let is_beside = beside.exists() || first_choice.write_unless_present(&beside).is_ok();
        let secret = Secret::read(&beside)?.unwrap_or(first_choice);
        secret
            .write_unless_present(&copy)
            .map_err(|error| files::cannot("write", &copy, error))?;
        let kept = Secret::read(if is_beside { &beside } else { &copy })?;
        Ok((kept.unwrap_or(secret), is_beside))
    }

    /// Whether to reuse the games that version 1 stored here. Their names do not cover the machine,
    /// so the first call with a matching game records `conditions`, and later calls must match
    /// those.
    pub fn continues_version_1(
        &self,
        conditions: &str,
        has_matching_game: impl FnOnce() -> bool,
    ) -> Result<bool, Error> {
        let record = self.hidden("version-1")?;
        if !record.exists() && has_matching_game() {
            files::write(&record, conditions)?;
        }
        Ok(files::head(&record, files::MIB) == conditions.as_bytes())
    }

    fn hidden(&self, name: &str) -> Result<PathBuf, Error> {
        let hidden = self.path.join(HIDDEN_FOLDER);
        files::make_folder(&hidden)?;
        Ok(hidden.join(name))
    }
}

/// Version 1 kept no manifest, so its folder is known by the header of its list of games.
fn version_1_files(folder: &Path) -> Vec<String> {
    const HEADER: &str = "submission,opponent,level,seed,outcome,ticks,score,verdict,file";
    if files::head(&folder.join(GAME_LIST), HEADER.len() as u64) != HEADER.as_bytes() {
        return Vec::new();
    }
    let mut names = Vec::from([MARKS, GAME_LIST, OVERVIEW].map(String::from));
    for reader in [FOR_MARKER, FOR_STUDENT] {
        for entry in names_in(&folder.join(reader)) {
            names.extend(
                [PAGE, WORST_RUN, "worst.svg"].map(|file| format!("{reader}/{entry}/{file}")),
            );
        }
    }
    names
}
