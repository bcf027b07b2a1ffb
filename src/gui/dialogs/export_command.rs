//! What the rest of the window can ask of the export dialog.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::Event;

use crate::search::views::Exercise;
use crate::share::lesson::Lesson;

#[derive(Event)]
pub enum ExportCommand {
    Open,
    OpenForExercise(Exercise),
    OpenForFilm(Arc<Lesson>),
    /// Starts the export that the open dialog describes.
    WriteTo(PathBuf),
}
