//! The few operations on files that differ between systems.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A temporary folder that only its owner can enter. It is deleted when it is dropped.
pub struct PrivateFolder {
    /// With no links in it, so that it is the path that a program inside sees.
    path: PathBuf,
    _folder: TempDir,
}

impl PrivateFolder {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("mazemind-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.tempdir()?;
        Ok(Self {
            path: real_path(folder.path()),
            _folder: folder,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// The absolute path with no links in it, as far as it exists. Windows's canonical paths have a
/// prefix that many programs refuse, so there it is only made absolute.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if cfg!(windows) {
        return absolute;
    }
    let resolved = absolute.ancestors().find_map(|existing| {
        let rest = absolute.strip_prefix(existing).ok()?;
        let real = existing.canonicalize().ok()?.join(rest);
        Some(real.components().collect())
    });
    resolved.unwrap_or(absolute)
}

pub fn is_executable(metadata: &Metadata) -> bool {
    mode(metadata) & 0o100 != 0
}

/// Whether every user of the machine may read it.
pub fn is_public(metadata: &Metadata) -> bool {
    mode(metadata) & 0o004 != 0
}

#[cfg(unix)]
fn mode(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata)
}

#[cfg(not(unix))]
fn mode(_: &Metadata) -> u32 {
    0
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// An ordinary user of Windows may make no links, so there they are left out.
#[cfg(not(unix))]
pub fn make_link(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}
