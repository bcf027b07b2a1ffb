//! Where reports and scratch data are kept.

use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::lab::report;
use crate::model::files::Gate;
use crate::model::{Error, files};

/// Writes a report's files into `folder`, and returns notes on what was kept of an earlier one. The
/// folder dialog does not ask about replacing files, so the gate cannot be forced.
pub fn write_report(folder: &Path, contents: &[(String, String)]) -> Result<Vec<String>, Error> {
    report::write_texts(folder, contents, &Gate::unforceable([]))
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
