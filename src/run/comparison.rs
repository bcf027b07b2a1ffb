//! Runs of one level side by side, and their file.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::file::{RunFile, read_run_text, within_limit};
use super::{GameKind, Run};
use crate::model::files::{Gate, Kind};
use crate::model::{Error, ron_text};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Comparison", deny_unknown_fields)]
pub struct Comparison {
    version: u32,
    runs: Vec<RunFile>,
}

impl Comparison {
    pub const MOST_RUNS: usize = 4;
    const FILE: Kind = Kind {
        name: "a comparison",
        recognises: |path| ron_text::begins_as(path, "Comparison"),
    };

    /// Refuses runs that the window cannot show side by side.
    pub fn check(runs: &[Run]) -> Result<(), Error> {
        Self::check_count(runs.len())?;
        if runs
            .iter()
            .any(|run| !run.setup().is_same_as(runs[0].setup()))
        {
            return Err(Error::new(
                "its runs differ in level, rules or seed, so they cannot be shown side by side",
            ));
        }
        Ok(())
    }

    pub fn check_count(count: usize) -> Result<(), Error> {
        if !(1..=Self::MOST_RUNS).contains(&count) {
            return Err(Error::new(format!(
                "it has {count} runs, and from 1 to {} can be shown",
                Self::MOST_RUNS
            )));
        }
        Ok(())
    }

    /// One run alone is saved as a plain run.
    pub fn save(runs: &[Run], path: &Path, gate: &Gate) -> Result<(), Error> {
        if let [run] = runs {
            return run.write(&run.output(path, gate)?);
        }
        runs.iter().try_for_each(|run| run.check_extension(path))?;
        let file = Self {
            version: FORMAT_VERSION,
            runs: runs.iter().map(Run::to_file).collect(),
        };
        // A run lies two levels deeper here than in a file of its own.
        let text = within_limit(ron_text::to_nested_ron(&file, 2), path)?;
        gate.file(path, Self::FILE)?.write(text)
    }

    /// Opens a comparison or a plain run.
    pub fn read(path: &Path, games: &[Arc<GameKind>]) -> Result<Vec<Run>, Error> {
        let text = read_run_text(path, games)?;
        Self::from_ron(&text, games).map_err(|error| error.within(path.display()))
    }

    pub(super) fn from_ron(text: &str, games: &[Arc<GameKind>]) -> Result<Vec<Run>, Error> {
        if ron_text::ron_name(text) != Some("Comparison") {
            return Ok(vec![Run::from_ron(text, games)?]);
        }
        let file: Self = ron_text::parse_versioned(text, "comparison", FORMAT_VERSION)?;
        Self::check_count(file.runs.len())?;
        let runs: Vec<Run> = file
            .runs
            .into_iter()
            .map(|run| Run::from_file(run, text, games))
            .try_collect()?;
        Self::check(&runs)?;
        Ok(runs)
    }
}
