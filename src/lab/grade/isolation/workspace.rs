//! The temporary folder of one entry in one game. It is deleted when it is dropped.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::external::while_none_starts;
use crate::lab::grade::disk::{PrivateFolder, is_executable, make_link};
use crate::model::Error;

pub struct Workspace(PrivateFolder);

impl Workspace {
    pub fn empty() -> io::Result<Self> {
        let workspace = Self(PrivateFolder::new()?);
        fs::create_dir(workspace.entry())?;
        fs::create_dir(workspace.temporary())?;
        Ok(workspace)
    }

    /// A failure here is the machine's and not the entry's, so it is an error and not a verdict.
    pub fn with_copy_of(folder: &Path) -> Result<Self, Error> {
        let copied = Self::empty().and_then(|workspace| {
            copy_contents(folder, &workspace.entry())?;
            Ok(workspace)
        });
        copied.map_err(|error| {
            let message = format!("cannot copy an entry here: {error}; make room, or set `TMPDIR`");
            Error::new(message).within(std::env::temp_dir().display())
        })
    }

    pub fn root(&self) -> &Path {
        self.0.path()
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
