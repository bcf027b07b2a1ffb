//! Opening a file whose kind is found from its contents.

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
    /// Only recognised here, since `lab` is a higher layer.
    Study,
    /// Only recognised here, since `share` is a higher layer.
    Lesson,
}

impl Document {
    /// Our RON files open with the name of their kind. Anything else is taken for a level.
    pub fn read(path: &Path, games: &[Arc<GameKind>]) -> Result<Self, Error> {
        let formats = GameKind::formats_of(games);
        if formats.of_path(path).is_some() {
            return formats.read(path).map(Self::Level);
        }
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
            _ => formats.read(path).map(Self::Level),
        }
    }
}
