//! What can be asked about files, and what a file is for.

use std::path::PathBuf;

use bevy::prelude::Event;

use crate::lab::Study;
use crate::run::{Preset, Run};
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
