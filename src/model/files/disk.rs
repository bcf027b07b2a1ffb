//! Files on the desktop.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::target::link_target;

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A temporary file that replaces its target only when it is committed.
pub struct NewFile(BufWriter<AtomicWriteFile>);

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Committing renames the file, which would replace a symbolic link and not its target.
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
