//! Where reports and scratch data are kept.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::model::files::{Gate, Kind};
use crate::model::{Error, files};

const ZIP: Kind = Kind {
    name: "a report",
    // A download replaces no file.
    recognises: |_| false,
};

/// Downloads each name's text, in one ZIP file called `folder`. It replaces nothing, so it returns
/// no notes.
pub fn write_report(folder: &Path, contents: &[(String, String)]) -> Result<Vec<String>, Error> {
    let archive = zipped(contents).map_err(|error| files::cannot("write", folder, error))?;
    Gate::unforceable([]).file(folder, ZIP)?.write(archive)?;
    Ok(Vec::new())
}

fn zipped(contents: &[(String, String)]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in contents {
        archive.start_file(name.as_str(), SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Text that grows. A page has no temporary files, so it is kept in memory.
#[derive(Default)]
pub struct Scratch(String);

impl Scratch {
    const LIMIT: usize = 256 << 20;

    pub fn append(&mut self, text: &str) -> Result<(), Error> {
        if self.0.len() + text.len() > Self::LIMIT {
            return Err(Error::new(
                "the results are past a page's limit of 256 MiB; save the study, and play it with \
                 `mazemind sweep`",
            ));
        }
        self.0.push_str(text);
        Ok(())
    }

    pub fn read(&mut self) -> Result<String, Error> {
        Ok(self.0.clone())
    }
}
