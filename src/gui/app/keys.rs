//! From keys to commands.

use bevy::prelude::{Commands, Local, Res, ResMut};
use egui::{Event, Key, Modifiers};

use super::preferences::PreferenceCommand;
use super::root_ui::RootUi;
use super::screen::{Screen, ScreenCommand, Tab};
use super::steering::{self, HeldKeys};
use crate::gui::board::CameraCommand;
use crate::gui::dialogs::{ExportCommand, OpenPreview, ToggleKeyList};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileChooser, FileCommand, Purpose};
use crate::gui::lessons::{LessonCommand, Lessons, ToggleRecording};
use crate::gui::playback::{Playback, PlayerCommand, RunCommand, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::platform::IS_BROWSER;
use crate::scene;

pub fn handle(
    mut root: ResMut<RootUi>,
    screen: Res<Screen>,
    playback: Playback,
    chooser: Res<FileChooser>,
    lessons: Res<Lessons>,
    mut held_keys: Local<HeldKeys>,
    mut commands: Commands,
) {
    let ui = root.get();
    if !IS_BROWSER && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q)) {
        commands.trigger(EditorCommand::AskToQuit);
    }
    let has_question = ui.memory(|memory| memory.top_modal_layer().is_some());
    let is_covered = chooser.is_open() || has_question;
    let is_elsewhere = ui.ctx().text_edit_focused() || is_covered;
    let human = playback.sides().find(|side| side.is_humans_move());
    let held = held_keys.latest(ui, human).filter(|_| !is_elsewhere);
    if held != playback.held_key() {
        commands.trigger(PlayerCommand::Hold(held));
    }
    if is_covered {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        // A text field has no use for the keys that a clicker sends.
        let turns_page = matches!(
            event,
            Event::Key {
                key: Key::PageDown | Key::PageUp,
                ..
            }
        );
        if is_elsewhere && !(turns_page && lessons.scene().is_some()) {
            continue;
        }
        if let Event::Paste(text) = &event {
            commands.trigger(OpenPreview::of_text(text));
        }
        let Event::Key {
            key,
            physical_key,
            pressed: true,
            repeat,
            modifiers,
            ..
        } = event
        else {
            continue;
        };
        let is_watching = screen.tab() == Tab::Watch && !modifiers.command;
        let digit = steering::digit_by_place(key, physical_key, modifiers)
            .filter(|digit| steering::steers(human, *digit));
        let meaning = digit.or(steering::meaning(key, modifiers, human));
        let goes_to_next_level = match key {
            Key::Enter => playback.focused().is_won_by_hand(),
            // In a lesson, N is the next scene.
            Key::N => playback.setup().game.format().is_some() && lessons.scene().is_none(),
            _ => false,
        };
        let is_taken = if is_watching && goes_to_next_level {
            commands.trigger(RunCommand::NextLevel);
            true
        } else if let Some(key) = meaning.filter(|_| is_watching) {
            commands.trigger(match key {
                _ if repeat => PlayerCommand::Repeat(key),
                scene::Key::Arrow(_) if modifiers.shift => PlayerCommand::Turn(key),
                _ => PlayerCommand::Press(key),
            });
            // While nobody plays by hand, the arrows and Enter still work the focused widget.
            human.is_some()
        } else if key == Key::N && lessons.lesson().is_none() {
            false
        } else if repeat && matches!(key, Key::V | Key::F) {
            true
        } else if modifiers.command {
            shortcut(key, modifiers, screen.tab(), &mut commands)
        } else {
            (is_watching && while_watching(key, &mut commands)) || anywhere(key, &mut commands)
        };
        // Otherwise a focused button would take the same Space for a click.
        if is_taken {
            ui.input_mut(|input| input.consume_key(modifiers, key));
        }
    }
}

/// This and the next two return whether the key has a meaning.
fn shortcut(key: Key, modifiers: Modifiers, tab: Tab, commands: &mut Commands) -> bool {
    match (key, tab) {
        (Key::Z, _) if !modifiers.shift => commands.trigger(UndoCommand::Undo),
        (Key::Z | Key::Y, _) => commands.trigger(UndoCommand::Redo),
        _ if IS_BROWSER => return false,
        (Key::O, _) => commands.trigger(FileCommand::Choose(Purpose::Open)),
        (Key::S, Tab::Editor) => commands.trigger(EditorCommand::Save),
        (Key::S, _) => commands.trigger(FileCommand::SaveRun),
        (Key::E, _) => commands.trigger(ExportCommand::Open),
        _ => return false,
    }
    true
}

fn anywhere(key: Key, commands: &mut Commands) -> bool {
    match key {
        Key::Questionmark | Key::Slash => commands.trigger(ToggleKeyList),
        Key::P => commands.trigger(ScreenCommand::TogglePresentation),
        Key::L => commands.trigger(PreferenceCommand::ToggleTheme),
        _ if IS_BROWSER => return false,
        Key::F1 => commands.trigger(ToggleKeyList),
        Key::F5 | Key::F11 => commands.trigger(ScreenCommand::TogglePresentation),
        _ => return false,
    }
    true
}

fn while_watching(key: Key, commands: &mut Commands) -> bool {
    match key {
        Key::Space => commands.trigger(TransportCommand::TogglePlaying),
        Key::Period => commands.trigger(TransportCommand::StepForward),
        Key::Comma => commands.trigger(TransportCommand::StepBack),
        Key::Home => commands.trigger(TransportCommand::Seek(0)),
        Key::End => commands.trigger(TransportCommand::Seek(usize::MAX)),
        Key::R => commands.trigger(RunCommand::Restart),
        Key::Minus => commands.trigger(TransportCommand::Slower),
        Key::Plus | Key::Equals => commands.trigger(TransportCommand::Faster),
        Key::OpenBracket => commands.trigger(PlayerCommand::Nudge(-1)),
        Key::CloseBracket => commands.trigger(PlayerCommand::Nudge(1)),
        Key::T => commands.trigger(PlayerCommand::ToggleControl(None)),
        Key::F => commands.trigger(CameraCommand::ToggleFollowing),
        Key::V => commands.trigger(ToggleRecording),
        Key::O => commands.trigger(PreferenceCommand::ToggleOverlays),
        Key::I => commands.trigger(TransportCommand::ToggleStepping),
        Key::J => commands.trigger(TransportCommand::LayerBack),
        Key::K => commands.trigger(TransportCommand::LayerForward),
        Key::Y => commands.trigger(ScreenCommand::NextPanel),
        Key::N | Key::PageDown => commands.trigger(LessonCommand::NextScene),
        Key::PageUp => commands.trigger(LessonCommand::PreviousScene),
        Key::Backspace => commands.trigger(LessonCommand::RestoreScene),
        _ => return false,
    }
    true
}
