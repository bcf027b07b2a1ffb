//! Files on the desktop.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A file that takes its place only when it is committed.
pub struct NewFile(BufWriter<AtomicWriteFile>);

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // It is renamed into place, which would otherwise replace a link or a device itself.
        let target = link_target(path)?;
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::other(
                "it is a folder or a device; name an ordinary file",
            ));
        }
        Ok(Self(BufWriter::new(AtomicWriteFile::open(target)?)))
    }

    pub fn contents(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    pub fn commit(self) -> io::Result<()> {
        self.0.into_inner()?.commit()
    }
}

/// Where the symbolic links from `path` lead. Unlike with `canonicalize`, no file need be there
/// yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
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
