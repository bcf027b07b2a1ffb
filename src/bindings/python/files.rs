//! Opening a file of runs or of levels.

use std::path::Path;

use serde_json::Value as Json;

use super::game::catalog;
use crate::model::Error;
use crate::run::{Listing, OpenedReplay, Run};

/// Opens a run file, or a replay in a level file. Gives the run and any warnings.
pub fn open_run(path: &Path, replay: Option<usize>) -> Result<(Run, Vec<String>), Error> {
    match OpenedReplay::read(path, replay, catalog().games())? {
        Some(OpenedReplay { run, warnings }) => Ok((run, warnings)),
        None => Ok((catalog().open_run(path)?, Vec::new())),
    }
}

/// What `mazemind list FILE --json` prints of the levels in a file.
pub fn list_parts(path: &Path, rules: &[(String, String)]) -> Result<Json, Error> {
    Ok(Listing::read(path, rules, catalog().games())?.parts_json())
}
