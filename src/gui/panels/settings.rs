//! The left panel: what is played, and by whom.

use bevy::prelude::*;

use super::program::ProgramField;
use super::{players, setup};
use crate::gui::app::{Games, RootUi};
use crate::gui::playback::Playback;
use crate::gui::search::Practice;
use crate::gui::widgets::{self, theme};

pub fn show(
    mut root: ResMut<RootUi>,
    mut program: ResMut<ProgramField>,
    games: Res<Games>,
    playback: Playback,
    practice: Res<Practice>,
    mut commands: Commands,
) {
    if theme::is_narrow(root.get()) && practice.asked().is_some() {
        return;
    }
    let is_crowded = theme::is_crowded(root.get(), playback.sides().len());
    let contents = |ui: &mut egui::Ui| {
        // A phone shows only the top of the panel, and the parameters are what one changes most.
        if theme::is_narrow(ui) {
            players::ui(ui, &playback, &mut program, &mut commands);
            ui.separator();
            setup::ui(ui, games.games(), playback.focused(), &mut commands);
            return;
        }
        setup::ui(ui, games.games(), playback.focused(), &mut commands);
        ui.separator();
        players::ui(ui, &playback, &mut program, &mut commands);
    };
    if is_crowded {
        widgets::side_panel_taking(0.2, "setup", root.get(), contents);
    } else {
        widgets::side_panel("setup", root.get(), contents);
    }
}
