//! Where reports and scratch data are kept.

use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::model::{Error, files};

/// Writes each name's text into `folder`.
pub fn write_folder(folder: &Path, contents: &[(String, String)]) -> Result<(), Error> {
    files::make_folder(folder)?;
    for (name, text) in contents {
        files::write(&folder.join(name), text)?;
    }
    Ok(())
}

/// Text that may grow too long for memory. Its file has no name, so it is never left behind.
pub struct Scratch(SpooledTempFile);

impl Default for Scratch {
    fn default() -> Self {
        Self(SpooledTempFile::new(files::MIB as usize))
    }
}

impl Scratch {
    pub fn append(&mut self, text: &str) -> Result<(), Error> {
        self.0.write_all(text.as_bytes()).map_err(failed)
    }

    pub fn read(&mut self) -> Result<String, Error> {
        self.0.rewind().map_err(failed)?;
        io::read_to_string(&mut self.0).map_err(failed)
    }
}

fn failed(error: io::Error) -> Error {
    Error::new(format!("cannot use a temporary file: {error}"))
}
