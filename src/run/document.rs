//! A file that a user hands over without saying what it is.

use std::path::Path;
use std::sync::Arc;

use super::file::MAX_RUN_FILE;
use super::{Comparison, GameKind, Preset, Run};
use crate::model::{Error, Level, files, ron_text};

pub enum Document {
    /// A run, or a comparison of several.
    Runs(Vec<Run>),
    Preset(Preset),
    Level(Level),
    /// The lab reads these itself.
    Study,
    /// So does the lesson module.
    Lesson,
}

impl Document {
    /// Our RON files open with the name of their kind. Anything else is taken for a level.
    pub fn read(path: &Path, games: &[Arc<GameKind>]) -> Result<Self, Error> {
        let text = files::read_text(path, MAX_RUN_FILE)?;
        match ron_text::ron_name(&text) {
            Some("Run" | "Comparison") => {
                let runs = Comparison::from_ron(&text, games);
                runs.map(Self::Runs)
                    .map_err(|error| error.within(path.display()))
            }
            Some("Lesson") => Ok(Self::Lesson),
            Some("Preset") => Preset::read(path).map(Self::Preset),
            Some("Study") => Ok(Self::Study),
            _ => Level::read(path).map(Self::Level),
        }
    }
}
