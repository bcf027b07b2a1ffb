//! Autosave and recovery: unsaved work survives a crash or a reload, and is restored at the next
//! start.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use itertools::Itertools;

use super::backups::{Backups, Work};
use super::commands::Quit;
use super::games::Games;
use super::notices::NoticeCommand;
use super::root_ui::RootUi;
use super::{idle, preferences};
use crate::gui::editor::Editor;
use crate::gui::lessons::{LessonDraft, Script};
use crate::gui::playback::{HistoryCommand, Playback, PlayerCommand, RunCommand, has_users_work};
use crate::gui::undo::{UndoCommand, UndoStack};
use crate::model::{Error, Level};
use crate::share::lesson::Lesson;
use crate::share::link;

/// Whether the user has changed the runs since the last autosave. What a link, a file or a lesson
/// opens needs no copy.
#[derive(Resource, Default)]
struct RunsEdited(bool);

/// Needs the resource [`Backups`].
pub fn plugin(app: &mut App) {
    let systems = (
        recover.run_if(run_once),
        follow_drawing,
        follow_lesson,
        autosave,
    );
    let systems = systems
        .chain()
        .after(preferences::store_when_let_go)
        .before(idle::ask_for_frames);
    app.init_resource::<RunsEdited>()
        .add_systems(EguiPrimaryContextPass, systems)
        .add_observer(note_run_command)
        .add_observer(
            |command: On<PlayerCommand>, mut edited: ResMut<RunsEdited>| {
                edited.0 |= matches!(*command, PlayerCommand::Seat { .. });
            },
        )
        .add_observer(|_: On<UndoCommand>, mut edited: ResMut<RunsEdited>| edited.0 = true)
        .add_observer(discard_on_quit);
}

fn note_run_command(command: On<RunCommand>, script: Res<Script>, mut edited: ResMut<RunsEdited>) {
    edited.0 |=
        !matches!(*command, RunCommand::Focus(_) | RunCommand::Restart) && !script.is_poking();
}

fn recover(
    backups: Res<Backups>,
    games: Res<Games>,
    mut editor: ResMut<Editor>,
    mut draft: ResMut<LessonDraft>,
    mut undo: ResMut<UndoStack>,
    mut commands: Commands,
) {
    let drawing = backups.recover(Work::Drawing, |text: &str, path: &Path| {
        let level = Level::parse(text, path)?;
        let game = games.game(level.game.as_deref().unwrap_or_default())?;
        editor.recover(game, level)
    });
    let lesson = backups.recover(Work::Lesson, |text, _| {
        let lesson = Lesson::parse_unchecked(text)?;
        undo.start_from(&lesson);
        draft.recover(lesson);
        Ok(())
    });
    let game = recover_game(&backups, &games, &mut commands);
    let places = [
        (lesson, "Your unsaved lesson was recovered."),
        (drawing, "Your unsaved drawing is in the Editor."),
        (game, "The game that you last changed is under Runs."),
    ];
    let sentences = places
        .into_iter()
        .filter_map(|(text, sentence)| text.map(|text| text.and(Some(sentence))).transpose());
    let message = sentences.process_results(|mut sentences| sentences.join(" "));
    if !message.as_ref().is_ok_and(String::is_empty) {
        commands.trigger(NoticeCommand::Show(message));
    }
}

/// The runs go to the history, so that they do not replace what a link opens. They stay there at
/// later starts too, unannounced, until another game is recovered.
fn recover_game(
    backups: &Backups,
    games: &Games,
    commands: &mut Commands,
) -> Result<Option<String>, Error> {
    let mut keep = |text: &str, _: &Path| {
        let link::Destination { runs, tick, .. } = link::read(text, games)?;
        let tick = tick.unwrap_or(0);
        commands.trigger(HistoryCommand::Keep { runs, tick });
        Ok(())
    };
    let earlier = backups.recover(Work::RecoveredGame, &mut keep);
    let latest = backups.recover(Work::Game, keep)?;
    if latest.is_some() {
        backups.set_unsaved(Work::RecoveredGame, latest.clone());
        backups.autosave();
        backups.set_unsaved(Work::Game, None);
    }
    earlier.and(Ok(latest))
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
        backups.set_unsaved(Work::Drawing, text);
    }
}

fn follow_lesson(draft: Res<LessonDraft>, backups: Res<Backups>, mut last: Local<Option<Lesson>>) {
    if draft.unsaved_lesson() != last.as_ref() {
        *last = draft.unsaved_lesson().cloned();
        backups.set_unsaved(Work::Lesson, last.as_ref().map(Lesson::to_ron));
    }
}

/// A stroke or a slider changes the work on every frame, so this waits until it is let go.
fn autosave(
    mut root: ResMut<RootUi>,
    mut edited: ResMut<RunsEdited>,
    playback: Playback,
    games: Res<Games>,
    backups: Res<Backups>,
) {
    if root.get().input(|input| input.pointer.any_down()) {
        return;
    }
    // Runs that are too long for a link leave the last copy as it is.
    if std::mem::take(&mut edited.0)
        && let runs = playback.runs()
        && runs.iter().any(has_users_work)
        && let Ok(link) = link::write(&runs, playback.tick(), None, &link::View::default(), &games)
    {
        backups.set_unsaved(Work::Game, Some(link));
    }
    backups.autosave();
}

fn discard_on_quit(_: On<Quit>, backups: Res<Backups>) {
    backups.discard_all();
}
