//! From keys to commands.

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Event, Key, Modifiers, Ui};

use super::command::{Command, Purpose, View};
use super::root_ui::RootUi;
use super::screen::Screen;
use crate::gui::files::FileChooser;
use crate::gui::playback::Playback;
use crate::model::Direction;
use crate::platform::IS_BROWSER;
use crate::scene;

pub fn handle(
    mut root: ResMut<RootUi>,
    screen: Res<Screen>,
    playback: Playback,
    chooser: Res<FileChooser>,
    mut commands: Commands,
) {
    let ui = root.get();
    if !IS_BROWSER && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q)) {
        commands.trigger(Command::AskToQuit);
    }
    let has_question = ui.memory(|memory| memory.top_modal_layer().is_some());
    let is_elsewhere = ui.ctx().text_edit_focused() || chooser.is_open() || has_question;
    let held = held_key(ui).filter(|_| !is_elsewhere);
    if held != playback.held_key() {
        commands.trigger(Command::Hold(held));
    }
    if is_elsewhere {
        return;
    }
    let person = playback.sides().find(|side| side.is_humans_move());
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key {
            key,
            physical_key,
            pressed: true,
            modifiers,
            ..
        } = event
        else {
            continue;
        };
        let command = if modifiers.command {
            shortcut(key, modifiers, screen.view())
        } else if screen.view() == View::Watch {
            let digit = digit_by_place(key, physical_key, modifiers).filter(|digit| {
                person.is_some_and(|side| side.position().controls().steer(*digit).is_some())
            });
            digit.map(Command::Press).or_else(|| while_watching(key))
        } else {
            anywhere(key)
        };
        let Some(command) = command else { continue };
        // Or a button with the focus would take the same Space for a click. The arrows and Enter
        // are left to it while nobody plays by hand.
        if !matches!(command, Command::Press(_)) || person.is_some() {
            ui.input_mut(|input| input.consume_key(modifiers, key));
        }
        commands.trigger(command);
    }
}

fn held_key(ui: &Ui) -> Option<scene::Key> {
    let is_held = |key: &Key| ui.input(|input| input.key_down(*key) && !input.modifiers.command);
    Key::ALL.iter().copied().filter(is_held).find_map(steering)
}

fn shortcut(key: Key, modifiers: Modifiers, view: View) -> Option<Command> {
    Some(match (key, view) {
        (Key::Z, View::Editor) if !modifiers.shift => Command::Undo,
        (Key::Z | Key::Y, View::Editor) => Command::Redo,
        _ if IS_BROWSER => return None,
        (Key::O, _) => Command::ChooseFile(Purpose::Open),
        (Key::S, View::Editor) => Command::SaveDrawing,
        (Key::S, _) => Command::SaveRun,
        (Key::E, _) => Command::OpenExport,
        _ => return None,
    })
}

fn anywhere(key: Key) -> Option<Command> {
    Some(match key {
        Key::Questionmark | Key::Slash => Command::ToggleKeyList,
        Key::P => Command::TogglePresentation,
        Key::L => Command::ToggleTheme,
        _ if IS_BROWSER => return None,
        Key::F1 => Command::ToggleKeyList,
        Key::F5 | Key::F11 => Command::TogglePresentation,
        _ => return None,
    })
}

fn while_watching(key: Key) -> Option<Command> {
    Some(match key {
        Key::Space => Command::TogglePlaying,
        Key::Period => Command::StepForward,
        Key::Comma => Command::StepBack,
        Key::Home => Command::Seek(0),
        Key::End => Command::Seek(usize::MAX),
        Key::R => Command::Restart,
        Key::Minus => Command::Slower,
        Key::Plus | Key::Equals => Command::Faster,
        Key::OpenBracket => Command::Nudge(-1),
        Key::CloseBracket => Command::Nudge(1),
        Key::T => Command::ToggleControl(None),
        Key::O => Command::ToggleOverlays,
        Key::I => Command::ToggleStepping,
        Key::J => Command::LayerBack,
        Key::K => Command::LayerForward,
        Key::Y => Command::NextPanel,
        Key::N | Key::PageDown => Command::NextScene,
        Key::PageUp => Command::PreviousScene,
        Key::Backspace => Command::RestoreScene,
        _ => return anywhere(key).or(steering(key).map(Command::Press)),
    })
}

fn steering(key: Key) -> Option<scene::Key> {
    Some(match key {
        Key::ArrowUp | Key::W => scene::Key::Arrow(Direction::Up),
        Key::ArrowLeft | Key::A => scene::Key::Arrow(Direction::Left),
        Key::ArrowDown | Key::S => scene::Key::Arrow(Direction::Down),
        Key::ArrowRight | Key::D => scene::Key::Arrow(Direction::Right),
        Key::E | Key::Enter => scene::Key::Use,
        _ => return digit(key),
    })
}

fn digit(key: Key) -> Option<scene::Key> {
    let digit = key.name().parse().ok()?;
    (digit > 0).then_some(scene::Key::Digit(digit))
}

/// On an AZERTY keyboard the top row types signs, such as `-` on the 6, so its digits go by place.
/// Shift, and the AltGr that makes a bracket, ask for the sign itself.
fn digit_by_place(key: Key, place: Option<Key>, modifiers: Modifiers) -> Option<scene::Key> {
    if modifiers.any() || matches!(key, Key::OpenBracket | Key::CloseBracket) {
        return None;
    }
    digit(place?)
}
