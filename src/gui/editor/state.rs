//! The editor's drawing, and the question that guards it while it is unsaved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::canvas::DrawingCanvas;
use super::drawing::{Drawing, is_drawn};
use crate::gui::app::{AddHandler, Games, NoticeCommand, ScreenCommand, Tab, notices};
use crate::gui::files::{
    FileCommand, Purpose, check_not_a_collection, gate_for_chosen, saved_notice,
};
use crate::gui::lessons::DraftCommand;
use crate::gui::playback::Playback;
use crate::gui::undo::UndoCommand;
use crate::model::{Error, Level, ron_text};
use crate::run::GameKind;

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_handler(handle_command.pipe(notices::show_error));
}

#[derive(Resource, Default)]
pub struct Editor {
    pub(super) drawing: Option<Drawing>,
    pub(super) canvas: DrawingCanvas,
    pub(super) brush: usize,
    /// The seed of the next generated map.
    pub(super) seed: i64,
    /// What the user wants to do that would lose unsaved work.
    pub(super) asking: Option<Intent>,
}

pub enum Intent {
    Edit(Arc<GameKind>, Level),
    Quit,
}

#[derive(Event)]
pub enum EditorCommand {
    Open,
    Edit(Arc<GameKind>, Level),
    /// Undoes or redoes one change.
    Restore(UndoCommand),
    /// Asks for a path. The answer is [`EditorCommand::SaveAs`].
    Save,
    SaveAs(PathBuf),
    /// The first step of quitting: asks about an unsaved drawing, and then about an unsaved lesson.
    AskToQuit,
}

fn handle_command(
    command: On<EditorCommand>,
    mut editor: ResMut<Editor>,
    games: Res<Games>,
    playback: Playback,
    mut commands: Commands,
) -> Result<(), Error> {
    use EditorCommand::{AskToQuit, Edit, Open, Restore, Save, SaveAs};
    let commands = &mut commands;
    match (&*command, &mut editor.drawing) {
        (Open, _) => editor.open(&playback, games.games(), commands),
        (Edit(game, level), _) => editor.guard(Intent::Edit(game.clone(), level.clone()), commands),
        (AskToQuit, _) => editor.guard(Intent::Quit, commands),
        (Restore(command), Some(drawing)) => drawing.restore(*command),
        (Save, Some(drawing)) if drawing.source.is_some() => {
            commands.trigger(ask_to_save(drawing, drawing.extension))
        }
        (Save, Some(drawing)) => commands.trigger(ask_to_save(drawing, "ron")),
        (SaveAs(path), Some(drawing)) => {
            save(drawing, path)?;
            commands.trigger(saved_notice(path));
            if !editor.has_unsaved_work() {
                editor.go_on(commands);
            }
        }
        (Restore(_) | Save | SaveAs(_), None) => {}
    }
    Ok(())
}

pub fn ask_to_save(drawing: &Drawing, extension: &'static str) -> FileCommand {
    let name = drawing
        .about
        .name
        .replace(|letter: char| !letter.is_alphanumeric(), "-");
    FileCommand::Choose(Purpose::SaveLevel { name, extension })
}

/// Writes the drawing as RON if `path` ends so, and as the game's plain text otherwise.
fn save(drawing: &mut Drawing, path: &Path) -> Result<(), Error> {
    check_not_a_collection(path, &drawing.game)?;
    let level = drawing.level();
    let text = if ron_text::is_ron(path) {
        level.to_ron(drawing.game.name)
    } else {
        level.map.trim_end_matches('\n').to_owned() + "\n"
    };
    gate_for_chosen(path, [])
        .file(path, Level::FILE)?
        .write(text)?;
    if ron_text::is_ron(path) {
        drawing.mark_saved();
    } else {
        drawing.mark_map_saved();
    }
    Ok(())
}

impl Editor {
    /// Shows the unsaved drawing if there is one, or else the level being watched.
    fn open(&mut self, playback: &Playback, games: &[Arc<GameKind>], commands: &mut Commands) {
        let watched = playback.setup();
        let level = watched.level_as_changed(playback.focused().position());
        let stays = self.drawing.as_ref().is_some_and(|drawing| {
            let is_watched = drawing.level() == level;
            drawing.has_unsaved_work() || is_watched || !is_drawn(&watched.game)
        });
        if stays {
            commands.trigger(ScreenCommand::Show(Tab::Editor));
        } else if is_drawn(&watched.game) {
            commands.trigger(EditorCommand::Edit(watched.game.clone(), level));
        } else if let Some(game) = games.iter().find(|game| is_drawn(game)) {
            commands.trigger(EditorCommand::Edit(game.clone(), game.levels[0].clone()));
        }
    }

    /// Carries out `intent`, after a question if that would lose unsaved work.
    fn guard(&mut self, intent: Intent, commands: &mut Commands) {
        self.asking = Some(intent);
        if !self.has_unsaved_work() {
            self.go_on(commands);
        }
    }

    /// The game that is being drawn for.
    pub fn game(&self) -> Option<&Arc<GameKind>> {
        self.drawing.as_ref().map(|drawing| &drawing.game)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.drawing.as_ref().is_some_and(Drawing::has_unsaved_work)
    }

    /// The drawing and the name of its game, if it has unsaved changes.
    pub fn unsaved_level(&self) -> Option<(&'static str, Level)> {
        let drawing = self.drawing.as_ref().filter(|_| self.has_unsaved_work())?;
        Some((drawing.game.name, drawing.level()))
    }

    /// Restores what [`Editor::unsaved_level`] returned before a crash.
    pub fn recover(&mut self, game: Arc<GameKind>, level: Level) -> Result<(), Error> {
        self.drawing = Some(Drawing::recovered(game, level)?);
        Ok(())
    }

    /// Carries out the intent that was waiting for the user's answer.
    pub(super) fn go_on(&mut self, commands: &mut Commands) {
        match self.asking.take() {
            Some(Intent::Quit) => commands.trigger(DraftCommand::AskToQuit),
            Some(Intent::Edit(game, level)) => match Drawing::new(game, level) {
                Ok(drawing) => {
                    self.drawing = Some(drawing);
                    self.brush = 0;
                    commands.trigger(ScreenCommand::Show(Tab::Editor));
                }
                Err(error) => commands.trigger(NoticeCommand::Show(Err(error))),
            },
            None => {}
        }
    }
}
