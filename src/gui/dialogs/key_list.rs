//! The dialog that lists the keys.

use bevy::prelude::*;

use crate::gui::app::{AddHandler, RootUi};
use crate::gui::widgets;
use crate::platform::IS_BROWSER;

const LIST: [(&str, &str); 26] = [
    ("Space", "play or pause"),
    (".  ,", "step forward or back"),
    ("I", "step through this tick's search, or stop"),
    ("J  K", "back or on by a layer of the search"),
    ("Home  End", "go to the first or last tick"),
    ("R", "restart"),
    ("-  +", "slower or faster"),
    (
        "[  ]",
        "lower or raise the agent's first number, such as depth",
    ),
    ("T", "take the controls, or hand them back"),
    (
        "Arrows  WASD",
        "steer; with Shift, only turn, or take without moving",
    ),
    ("G", "give up, in Boulders"),
    ("E  Enter", "swing the pickaxe"),
    ("N", "the next cave, in Boulders"),
    ("1 to 7", "drop a disc"),
    ("F", "follow the avatar, or show the whole board"),
    ("V", "start or stop recording"),
    ("O", "show or hide the overlays"),
    ("Y", "why this move, the search, or neither"),
    ("Page Down  Page Up", "next or previous scene of a lesson"),
    ("Backspace", "restore the scene"),
    ("L", "light or dark"),
    ("P", "start or end a presentation"),
    ("Esc", "close a dialog, a message or the presentation"),
    ("Ctrl+Z  Ctrl+Shift+Z", "undo or redo"),
    ("Wheel  Drag", "zoom and pan the board"),
    ("?", "this list"),
];
/// A browser has its own uses for these, and keeps them.
const DESKTOP_LIST: [(&str, &str); 3] = [
    ("F5", "start or end a presentation"),
    ("Ctrl+O  Ctrl+S  Ctrl+E", "open, save, export"),
    ("Ctrl+Q", "quit"),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyList>().add_handler(handle_command);
}

#[derive(Resource, Default)]
pub struct KeyList {
    is_open: bool,
}

#[derive(Event)]
pub struct ToggleKeyList;

fn handle_command(_: On<ToggleKeyList>, mut list: ResMut<KeyList>) {
    list.is_open = !list.is_open;
}

pub fn show(mut root: ResMut<RootUi>, mut list: ResMut<KeyList>) {
    let ui = root.get();
    if list.is_open && widgets::take_escape(ui) {
        list.is_open = false;
    }
    let window = egui::Window::new("Keys")
        .open(&mut list.is_open)
        .resizable(false)
        .collapsible(false)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    window.show(ui.ctx(), |ui| {
        egui::Grid::new("keys").spacing([24.0, 2.0]).show(ui, |ui| {
            let on_desktop = DESKTOP_LIST.iter().filter(|_| !IS_BROWSER);
            for (keys, meaning) in LIST.iter().chain(on_desktop) {
                ui.monospace(*keys);
                ui.label(*meaning);
                ui.end_row();
            }
        });
    });
}
