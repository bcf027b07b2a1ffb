//! The left panel: what is played, and by whom.

use bevy::prelude::*;
use egui::Panel;

use super::{players, setup};
use crate::gui::games::Games;
use crate::gui::playback::Playback;
use crate::gui::program::ProgramField;
use crate::gui::root_ui::RootUi;
use crate::gui::widgets;

pub fn show(
    mut root: ResMut<RootUi>,
    mut program: ResMut<ProgramField>,
    games: Res<Games>,
    playback: Res<Playback>,
    mut commands: Commands,
) {
    widgets::side_panel(Panel::left("setup"), root.get(), |ui| {
        setup::ui(ui, games.games(), playback.focused(), &mut commands);
        ui.separator();
        players::ui(ui, &playback, &mut program, &mut commands);
    });
}
