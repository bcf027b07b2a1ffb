//! The keyboard, and the list of keys.

use egui::{Event, Key, Modifiers, Ui};

use super::file_picker::Purpose;
use super::{Studio, View};
use crate::gui::session::SPEEDS;
use crate::model::Direction;
use crate::scene::{self, Theme};

const LIST: [(&str, &str); 19] = [
    ("Space", "play or pause"),
    (".  ,", "step forward or back"),
    ("Home  End", "go to the first or last tick"),
    ("R", "restart"),
    ("-  +", "slower or faster"),
    (
        "[  ]",
        "lower or raise the agent's first number, such as depth",
    ),
    ("T", "take the controls, or hand them back"),
    ("Arrows  WASD", "steer"),
    ("E  Enter", "swing the pickaxe"),
    ("1 to 7", "drop a disc"),
    ("O", "show or hide the overlays"),
    ("N", "next demo"),
    ("L", "light or dark"),
    ("F5", "start or end a presentation"),
    ("Esc", "close a dialog, a message or the presentation"),
    ("Ctrl+O  Ctrl+S  Ctrl+E", "open, save, export"),
    ("Ctrl+Z  Ctrl+Y", "undo or redo in the editor"),
    ("Wheel  Drag", "zoom and pan the board"),
    ("?", "this list"),
];

pub fn handle(studio: &mut Studio, ui: &Ui) {
    studio.session.held = None;
    if ui.ctx().text_edit_focused() || studio.file_picker.is_open() || studio.editor.is_asking() {
        return;
    }
    let is_held = |key: &Key| ui.input(|input| input.key_down(*key) && !input.modifiers.command);
    studio.session.held = Key::ALL.iter().copied().filter(is_held).find_map(steering);
    for event in ui.input(|input| input.events.clone()) {
        let is_taken = match event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if modifiers.command => command(studio, key, modifiers),
            Event::Key {
                key, pressed: true, ..
            } => anywhere(studio, key) || (studio.view == View::Play && in_play(studio, key)),
            _ => false,
        };
        // Or a button with the focus would take the same Space for a click.
        if let (true, Event::Key { key, modifiers, .. }) = (is_taken, event) {
            ui.input_mut(|input| input.consume_key(modifiers, key));
        }
    }
}

fn command(studio: &mut Studio, key: Key, modifiers: Modifiers) -> bool {
    match (key, studio.view) {
        (Key::O, _) => studio.file_picker.ask(Purpose::Open),
        (Key::S, View::Editor) => studio.editor.ask_to_save(&mut studio.file_picker, true),
        (Key::S, _) => studio
            .file_picker
            .ask(Purpose::SaveRun(studio.lane().run.clone())),
        (Key::E, _) => studio.exporting.open(&studio.session, &studio.preferences),
        (Key::Z, View::Editor) if !modifiers.shift => studio.editor.undo(),
        (Key::Z | Key::Y, View::Editor) => studio.editor.redo(),
        _ => return false,
    }
    true
}

fn anywhere(studio: &mut Studio, key: Key) -> bool {
    match key {
        Key::Questionmark | Key::Slash | Key::F1 => studio.shows_keys ^= true,
        Key::F5 | Key::F11 => (studio.presenting, studio.view) = (!studio.presenting, View::Play),
        Key::Escape if studio.shows_keys => studio.shows_keys = false,
        Key::Escape if studio.exporting.is_open() => studio.exporting.close(),
        Key::Escape if studio.checker.is_some() => studio.checker = None,
        // A stray key must not throw away a long search.
        Key::Escape
            if studio
                .tuner
                .as_ref()
                .is_some_and(|tuner| !tuner.is_running()) =>
        {
            studio.tuner = None
        }
        Key::Escape if studio.notice.is_some() => studio.notice = None,
        Key::Escape if studio.presenting => studio.presenting = false,
        Key::L => {
            studio.preferences.theme = if studio.preferences.theme == Theme::Dark {
                Theme::Light
            } else {
                Theme::Dark
            }
        }
        _ => return false,
    }
    true
}

fn in_play(studio: &mut Studio, key: Key) -> bool {
    let (lane, seat) = (studio.focused(), studio.lane().seat_at_hand());
    let session = &mut studio.session;
    match key {
        Key::Space => session.toggle_playing(),
        Key::Period => session.step_forward(),
        Key::Comma => session.step_back(),
        Key::Home | Key::End => {
            session.pause();
            session.seek(if key == Key::Home { 0 } else { usize::MAX });
        }
        Key::R => session.restart(),
        Key::Minus => {
            session.speed = SPEEDS
                .iter()
                .map(|speed| speed.0)
                .rfind(|speed| *speed < session.speed)
                .unwrap_or(session.speed)
        }
        Key::Plus | Key::Equals => {
            session.speed = SPEEDS
                .iter()
                .map(|speed| speed.0)
                .find(|speed| *speed > session.speed)
                .unwrap_or(session.speed)
        }
        Key::OpenBracket => nudge(studio, -1),
        Key::CloseBracket => nudge(studio, 1),
        Key::T => session.toggle_control(lane, seat),
        Key::O => studio.preferences.shows_overlays ^= true,
        Key::N => studio.show_next_demo(),
        _ => return steering(key).is_some_and(|key| session.press(key)),
    }
    true
}

fn steering(key: Key) -> Option<scene::Key> {
    Some(match key {
        Key::ArrowUp | Key::W => scene::Key::Arrow(Direction::Up),
        Key::ArrowLeft | Key::A => scene::Key::Arrow(Direction::Left),
        Key::ArrowDown | Key::S => scene::Key::Arrow(Direction::Down),
        Key::ArrowRight | Key::D => scene::Key::Arrow(Direction::Right),
        Key::E | Key::Enter => scene::Key::Use,
        _ => scene::Key::Digit(key.name().parse().ok().filter(|digit| *digit > 0)?),
    })
}

/// Changes the first whole-number parameter of the first agent, so that a lecturer needs no mouse.
fn nudge(studio: &mut Studio, by: i64) {
    let players = studio.lane().players().into_iter().enumerate();
    let nudged = players.into_iter().find_map(|(seat, player)| {
        let (name, number) =
            player
                .settings
                .entries()
                .iter()
                .find_map(|(param, value)| match value {
                    crate::params::Value::Integer(number) if !param.advanced => {
                        Some((&param.name, number))
                    }
                    _ => None,
                })?;
        Some((seat, player.with([(name, (number + by).to_string())]).ok()?))
    });
    if let Some((seat, player)) = nudged {
        studio.seat(seat, player);
    }
}

pub fn show_list(is_open: &mut bool, ui: &Ui) {
    let window = egui::Window::new("Keys")
        .open(is_open)
        .resizable(false)
        .collapsible(false);
    window
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .show(ui.ctx(), |ui| {
            egui::Grid::new("keys").spacing([24.0, 2.0]).show(ui, |ui| {
                for (keys, meaning) in LIST {
                    ui.monospace(keys);
                    ui.label(meaning);
                    ui.end_row();
                }
            });
        });
}
