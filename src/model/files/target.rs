//! What the file system says about a path that is to be written.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::cannot;
use crate::model::Error;

const IN_USE: &str = if cfg!(windows) {
    "another command or a spreadsheet has this file open; close it, and give each shard its own"
} else {
    "another command is writing to this file; wait for it, and give each shard its own"
};

/// Where the symbolic links from `path` lead. Unlike with `canonicalize`, no file need be there
/// yet.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match target.read_link() {
            Ok(next) => target.set_file_name(next),
            Err(_) => return Ok(target),
        }
    }
    Err(io::Error::other(
        "its links go round in a circle; name an ordinary file",
    ))
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Identifies a file whichever path names it, and whether or not it exists yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileId {
    /// The device and the inode, which hard links share too.
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> Self {
        #[cfg(unix)]
        if let Ok(metadata) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return Self::Inode(metadata.dev(), metadata.ino());
        }
        Self::Path(resolved(path))
    }
}

/// The absolute path with no link, `.` or `..` in it, as far as its folder exists.
pub fn resolved(path: &Path) -> PathBuf {
    let in_its_folder = || {
        let target = link_target(path).ok()?;
        let folder = folder_of(&target).canonicalize().ok()?;
        Some(folder.join(target.file_name()?))
    };
    let whole = path.canonicalize().ok().or_else(in_its_folder);
    whole.unwrap_or_else(|| path.to_owned())
}

/// Whether two paths name one file, by any link or spelling.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    FileId::of(first) == FileId::of(second)
}

/// Checks that a file can be made where `path` leads.
pub fn check_folder_of(path: &Path) -> Result<(), Error> {
    let target = link_target(path).map_err(|error| cannot("write", path, error))?;
    let spelling = target.as_os_str().to_string_lossy();
    if target.file_name().is_none() || spelling.ends_with(std::path::is_separator) {
        return Err(cannot("write", path, "this is not the name of a file"));
    }
    let folder = folder_of(&target);
    if !folder.is_dir() {
        let cause = format!("there is no folder {}; make it first", folder.display());
        return Err(cannot("write", path, cause));
    }
    check_writable(folder).map_err(|error| cannot("write", path, error))
}

/// Creates a temporary file, since permission bits do not reveal read-only mounts or ACLs.
pub fn check_writable(folder: &Path) -> io::Result<()> {
    tempfile::tempfile_in(folder).map(drop)
}

/// Whether there is anything to lose at `path`. It is an error if what is there is no ordinary
/// file, is write-protected, or is being written by another command.
pub fn holds_data(path: &Path) -> Result<bool, Error> {
    let metadata = match path.metadata() {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        Err(error) => return Err(cannot("write", path, error)),
    };
    if !metadata.is_file() {
        let cause = "it is a folder or a device; name an ordinary file";
        return Err(cannot("write", path, cause));
    }
    // A child that has just been forked inherits the `flock`, so closing the file might not end it.
    let _ = lock(path, File::options().write(true))?.unlock();
    Ok(metadata.len() > 0)
}

/// Opens the file as its only writer.
pub fn lock(path: &Path, options: &mut OpenOptions) -> Result<File, Error> {
    open_as_only_writer(path, options).map_err(|error| match error {
        TryLockError::WouldBlock => Error::new(IN_USE).within(path.display()),
        TryLockError::Error(error) => cannot("write", path, error),
    })
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path, options: &mut OpenOptions) -> Result<File, TryLockError> {
    let file = options.open(path).map_err(TryLockError::Error)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        // Some clusters' file systems do not support locks, and sweeps must still run there.
        _ => Ok(file),
    }
}

/// A lock on Windows would keep out readers too, such as a `report` on the rows so far.
#[cfg(windows)]
fn open_as_only_writer(path: &Path, options: &mut OpenOptions) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = options.share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}
