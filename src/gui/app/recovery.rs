//! Crash recovery: unsaved work survives a failure such as a lost graphics device, and is restored
//! at the next start.

use std::path::Path;

use bevy::prelude::*;

use super::backups::Backups;
use super::commands::Quit;
use super::games::Games;
use super::notices::NoticeCommand;
use crate::gui::editor::Editor;
use crate::gui::lessons::LessonDraft;
use crate::model::{Error, Level};
use crate::share::lesson::Lesson;

const DRAWING: &str = "drawing";
const LESSON: &str = "lesson";

/// Needs the resource [`Backups`].
pub fn plugin(app: &mut App) {
    let systems = (recover.run_if(run_once), follow_drawing, follow_lesson);
    app.add_systems(Last, systems.chain())
        .add_observer(discard_on_quit);
}

fn recover(
    backups: Res<Backups>,
    games: Res<Games>,
    mut editor: ResMut<Editor>,
    mut draft: ResMut<LessonDraft>,
    mut commands: Commands,
) {
    let drawing = backups.recover(DRAWING, |text: &str, path: &Path| {
        let level = Level::parse(text, path)?;
        let game = games.game(level.game.as_deref().unwrap_or_default())?;
        editor.recover(game, level)
    });
    let lesson = backups.recover(LESSON, |text, _| {
        Lesson::parse_unchecked(text).map(|lesson| draft.recover(lesson))
    });
    if let Some(message) = report(drawing, lesson).transpose() {
        commands.trigger(NoticeCommand::Show(message));
    }
}

fn report(
    drawing: Result<bool, Error>,
    lesson: Result<bool, Error>,
) -> Result<Option<String>, Error> {
    let recovered = match (drawing?, lesson?) {
        (true, true) => "Your unsaved lesson was recovered, and your drawing is in the Editor.",
        (true, false) => "Your unsaved drawing was recovered, and is in the Editor.",
        (false, true) => "Your unsaved lesson was recovered.",
        (false, false) => return Ok(None),
    };
    Ok(Some(recovered.to_owned()))
}

fn follow_drawing(
    editor: Res<Editor>,
    backups: Res<Backups>,
    mut last: Local<Option<(&'static str, Level)>>,
) {
    let unsaved = editor.unsaved_level();
    if unsaved != *last {
        *last = unsaved;
        let text = last.as_ref().map(|(game, level)| level.to_ron(game));
        backups.set_unsaved(DRAWING, text);
    }
}

fn follow_lesson(draft: Res<LessonDraft>, backups: Res<Backups>, mut last: Local<Option<Lesson>>) {
    if draft.unsaved_lesson() != last.as_ref() {
        *last = draft.unsaved_lesson().cloned();
        backups.set_unsaved(LESSON, last.as_ref().map(Lesson::to_ron));
    }
}

fn discard_on_quit(_: On<Quit>, backups: Res<Backups>) {
    backups.discard_all();
}
