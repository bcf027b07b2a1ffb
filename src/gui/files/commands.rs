//! What can be asked about files, and what a file is for.

use std::path::{Path, PathBuf};

use bevy::prelude::Event;

use crate::gui::app::NoticeCommand;
use crate::lab::Study;
use crate::model::Error;
use crate::model::files::Gate;
use crate::run::{GameKind, Preset, Run};
use crate::share::export::Format;
use crate::share::lesson::Start;

#[derive(Event)]
pub enum FileCommand {
    /// Asks the user for a path. The answer is a [`FileCommand::Use`].
    Choose(Purpose),
    Use(PathBuf, Purpose),
    SaveRun,
    /// Shows what a link or the command line names.
    OpenLink(Start),
}

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    LoadPreset {
        seat: usize,
    },
    SaveRuns(Vec<Run>),
    SaveLesson,
    SavePreset(Preset),
    SaveStudy(Box<Study>),
    SaveLevel {
        name: String,
        extension: &'static str,
    },
    Report,
    /// With the stem of the name to offer.
    Export(&'static str, Format),
    /// With the extension of the game's level format.
    ExportReplay(&'static str),
}

impl Purpose {
    /// The stem and extension that are offered, if a file is to be written.
    pub fn saved_as(&self) -> Option<(&str, &'static str)> {
        match self {
            Self::Open | Self::LoadPreset { .. } | Self::Report => None,
            Self::SaveRuns(runs) if runs.len() > 1 => Some(("comparison", "ron")),
            Self::SaveRuns(_) => Some(("run", "ron")),
            Self::SaveLesson => Some(("lesson", "ron")),
            Self::SavePreset(_) => Some(("preset", "ron")),
            Self::SaveStudy(_) => Some(("study", "ron")),
            Self::SaveLevel { name, extension } => Some((name, extension)),
            Self::Export(stem, format) => Some((stem, format.extension())),
            Self::ExportReplay(extension) => Some(("replay", extension)),
        }
    }
}

/// The gate for a path from the save dialog, which has already asked before replacing a file.
pub fn gate_for_chosen(path: &Path, inputs: impl IntoIterator<Item = PathBuf>) -> Gate {
    if path.exists() {
        Gate::new(inputs, true)
    } else {
        Gate::unforceable(inputs)
    }
}

/// Refuses to save one level over a file that holds several. The save dialog asks about replacing a
/// file, but does not say that the other levels would be lost.
pub fn check_not_a_collection(path: &Path, game: &GameKind) -> Result<(), Error> {
    let parts = game
        .formats
        .read(path)
        .and_then(|level| game.parts(&level, &game.default_rules));
    match parts.map_or(0, |parts| parts.len()) {
        0 | 1 => Ok(()),
        count => Err(Error::new(format!(
            "this file holds {count} levels, which would all be replaced by this one; choose another name"
        )).within(path.display())),
    }
}

pub fn saved_notice(path: &Path) -> NoticeCommand {
    NoticeCommand::Show(Ok(format!("Saved {}", path.display())))
}
