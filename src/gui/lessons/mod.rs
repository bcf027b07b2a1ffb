//! Presenting a lesson, and making one.

mod draft;
mod draft_ui;
mod presenting;

use bevy::prelude::*;

pub use self::draft::LessonDraft;
pub use self::draft_ui::show as show_draft;
pub use self::presenting::{Lessons, menu_ui, show_words, welcome};

pub fn plugin(app: &mut App) {
    app.add_plugins((presenting::plugin, draft::plugin));
}
