//! Presenting a lesson, and making or recording one.

mod draft;
mod draft_commands;
mod draft_ui;
mod menu;
mod presenting;
mod recording;
mod script;
mod script_ui;

use bevy::prelude::*;

pub use self::draft::LessonDraft;
pub use self::draft_commands::DraftCommand;
pub use self::draft_ui::show as show_draft;
pub use self::menu::menu_ui;
pub use self::presenting::{LessonCommand, Lessons, show_caption, show_words, shows_card, welcome};
pub use self::recording::{Recorder, ToggleRecording};
pub use self::script::Script;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        presenting::plugin,
        draft_commands::plugin,
        recording::plugin,
        script::plugin,
    ));
}
