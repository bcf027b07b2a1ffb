//! Presenting a lesson, and making one.

mod draft;
mod draft_ui;
mod presenting;

use bevy::prelude::*;

pub use self::draft::{DraftCommand, LessonDraft};
pub use self::draft_ui::{menu_ui, show as show_draft};
pub use self::presenting::{LessonCommand, Lessons, show_words, welcome};

pub fn plugin(app: &mut App) {
    app.add_plugins((presenting::plugin, draft::plugin));
}
