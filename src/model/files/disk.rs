//! Files on the desktop.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::target::link_target;

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A file that takes its place only when it is committed.
pub struct NewFile(BufWriter<AtomicWriteFile>);

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // It is renamed into place, which would otherwise replace a link itself.
        let target = link_target(path)?;
        Ok(Self(BufWriter::new(AtomicWriteFile::open(target)?)))
    }

    pub fn contents(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    pub fn commit(self) -> io::Result<()> {
        self.0.into_inner()?.commit()
    }
}
