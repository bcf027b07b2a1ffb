//! The check that every output passes before the work that makes it begins.
//!
//! A command builds one [`Gate`] from its inputs, and asks it for an [`Output`] for each file that
//! it will write. An input is never replaced. Any other file is replaced only if it is Mazemind's
//! own output of the same [`Kind`], or the user has forced it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::target::{self, FileId};
use super::{cannot, write_with};
use crate::model::Error;

/// In a browser a write is a download, which replaces nothing.
const IS_DOWNLOAD: bool = cfg!(target_arch = "wasm32");

/// A kind of output. The module that writes a format declares its kind.
#[derive(Clone, Copy)]
pub struct Kind {
    /// As a message names it, such as "a run".
    pub name: &'static str,
    /// Whether the contents of this file show that Mazemind wrote it as this kind.
    pub recognises: fn(&Path) -> bool,
}

/// Decides which files one command may write, from its inputs and its outputs so far.
#[derive(Clone)]
pub struct Gate {
    inputs: Arc<BTreeSet<FileId>>,
    outputs: Arc<Mutex<BTreeSet<PathBuf>>>,
    force: bool,
    /// How the user can have a file that Mazemind did not write replaced.
    remedy: &'static str,
}

impl Gate {
    /// `inputs` are the files that the command reads. `force` lets it replace any other file.
    pub fn new(inputs: impl IntoIterator<Item = PathBuf>, force: bool) -> Self {
        let existing = inputs.into_iter().filter(|input| input.exists());
        Self {
            inputs: Arc::new(existing.map(|input| FileId::of(&input)).collect()),
            outputs: Arc::default(),
            force,
            remedy: "replace it with `--force` (in Python, `force=True`)",
        }
    }

    /// A gate for the window, which has no `--force` option.
    pub fn unforceable(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            remedy: "move it away",
            ..Self::new(inputs, false)
        }
    }

    /// Checks that a file of this `kind` may be written at `path`.
    pub fn file(&self, path: &Path, kind: Kind) -> Result<Output, Error> {
        let output = Output {
            gate: self.clone(),
            path: path.to_owned(),
            kind,
        };
        if !IS_DOWNLOAD {
            target::check_folder_of(path)?;
            self.reserve(path)?;
            output.check()?;
        }
        Ok(output)
    }

    /// As [`file`](Self::file), for an output that the user may not have asked for.
    pub fn optional_file(&self, path: Option<&Path>, kind: Kind) -> Result<Option<Output>, Error> {
        path.map(|path| self.file(path, kind)).transpose()
    }

    pub fn is_input(&self, path: &Path) -> bool {
        self.inputs.contains(&FileId::of(path))
    }

    pub(super) fn is_output(&self, path: &Path) -> bool {
        self.outputs.lock().contains(&target::resolved(path))
    }

    /// Reserves `path`, so that no other output of the command can use it.
    pub(super) fn reserve(&self, path: &Path) -> Result<(), Error> {
        if self.outputs.lock().insert(target::resolved(path)) {
            return Ok(());
        }
        let message = "two outputs would be written to this one file; give each its own name";
        Err(Error::new(message).within(path.display()))
    }

    /// Checks that whatever is at `path` may be replaced by `kind`. `is_ours` says whether it is an
    /// earlier output of that kind.
    pub(super) fn check(
        &self,
        path: &Path,
        kind: &str,
        is_ours: impl FnOnce() -> bool,
    ) -> Result<(), Error> {
        let message = if self.is_input(path) {
            "this file is an input, which is never replaced; write to another name".to_owned()
        } else if target::holds_data(path)? && !self.force && !is_ours() {
            format!(
                "this file is not {kind} as Mazemind wrote it, so it is kept; write to another \
                 name, or {}",
                self.remedy
            )
        } else {
            return Ok(());
        };
        Err(Error::new(message).within(path.display()))
    }
}

/// A file that has passed the [`Gate`].
#[derive(Clone)]
pub struct Output {
    gate: Gate,
    path: PathBuf,
    kind: Kind,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_forced(&self) -> bool {
        self.gate.force
    }

    /// Replaces the file with `contents`, atomically.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.write_with(|file| {
            file.write_all(contents.as_ref())
                .map_err(|error| cannot("write", &self.path, error))
        })
    }

    /// Streams what `fill` writes to a new file, which replaces the old one only if `fill`
    /// succeeds.
    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        write_with(&self.path, |file| {
            fill(file)?;
            // Another file may have been put there while the work went on.
            if IS_DOWNLOAD { Ok(()) } else { self.check() }
        })
    }

    /// Opens a file that grows as the work goes on, to read and write, and locks other commands out
    /// of it. An earlier output keeps its contents, and a file that was forced is emptied.
    pub fn open_to_continue(&self) -> Result<File, Error> {
        self.check()?;
        let mut options = File::options();
        let file = target::lock(&self.path, options.read(true).write(true).create(true))?;
        if self.is_forced() && !(self.kind.recognises)(&self.path) {
            file.set_len(0)
                .map_err(|error| cannot("write", &self.path, error))?;
        }
        Ok(file)
    }

    fn check(&self) -> Result<(), Error> {
        let is_ours = || (self.kind.recognises)(&self.path);
        self.gate.check(&self.path, self.kind.name, is_ours)
    }
}
