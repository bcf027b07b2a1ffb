//! Unsaved work outlives a failure of the window, such as a lost graphics device, and is back in
//! its place at the next start.

use std::path::Path;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::backups::Backups;
use super::commands::Quit;
use super::games::Games;
use super::notices::NoticeCommand;
use crate::gui::editor::Editor;
use crate::gui::lessons::LessonDraft;
use crate::model::{Error, Level};
use crate::share::lesson::Lesson;

/// Needs the resource [`Backups`].
pub fn plugin(app: &mut App) {
    let systems = (
        recover.run_if(run_once),
        follow::<Editor>,
        follow::<LessonDraft>,
    );
    app.add_systems(Last, systems.chain())
        .add_observer(discard_on_quit);
}

/// A resource that holds something that the user makes.
trait Work: Resource<Mutability = Mutable> {
    const KIND: &'static str;
    type Content: PartialEq + Send + 'static;

    fn unsaved(&self) -> Option<Self::Content>;
    fn to_text(content: &Self::Content) -> String;
}

impl Work for Editor {
    const KIND: &'static str = "drawing";
    type Content = (&'static str, Level);

    fn unsaved(&self) -> Option<Self::Content> {
        self.unsaved_level()
    }

    fn to_text((game, level): &Self::Content) -> String {
        level.to_ron(game)
    }
}

impl Work for LessonDraft {
    const KIND: &'static str = "lesson";
    type Content = Lesson;

    fn unsaved(&self) -> Option<Lesson> {
        self.unsaved_lesson().cloned()
    }

    fn to_text(lesson: &Lesson) -> String {
        lesson.to_ron()
    }
}

fn recover(
    backups: Res<Backups>,
    games: Res<Games>,
    mut editor: ResMut<Editor>,
    mut draft: ResMut<LessonDraft>,
    mut commands: Commands,
) {
    let drawing = backups.recover(Editor::KIND, |text: &str, path: &Path| {
        let level = Level::parse(text, path)?;
        editor.recover(
            games.game(level.game.as_deref().unwrap_or_default())?,
            level,
        )
    });
    let lesson = backups.recover(LessonDraft::KIND, |text, _| {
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

fn follow<W: Work>(work: Res<W>, backups: Res<Backups>, mut last: Local<Option<W::Content>>) {
    let unsaved = work.unsaved();
    if unsaved != *last {
        backups.set_unsaved(W::KIND, unsaved.as_ref().map(W::to_text));
        *last = unsaved;
    }
}

fn discard_on_quit(_: On<Quit>, backups: Res<Backups>) {
    backups.discard_all();
}
