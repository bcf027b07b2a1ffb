//! Where reports and scratch data are kept.

use std::path::Path;

use crate::model::files::{Gate, Kind, zipped};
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
