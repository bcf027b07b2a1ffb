//! The order of the panels. Each takes its room from what the earlier ones left, and of the dialogs
//! that are open, the first gets the Escape key.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::root_ui::RootUi;
use super::screen::{Tab, has_panels, shows};
use super::{idle, keys, notices, preferences, root_ui, screen};
use crate::gui::board::touch_pad;
use crate::gui::dialogs::{checker, export, key_list, preview, share, tuner};
use crate::gui::{board, editor, files, lab, lessons, panels, undo};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PanelSystems;

pub fn plugin(app: &mut App) {
    let around_the_boards = (
        panels::transport::show.run_if(has_panels),
        touch_pad::show,
        panels::settings::show
            .run_if(has_panels)
            .run_if(touch_pad::leaves_room),
    );
    let boards = (
        panels::explanation::show,
        board::legend::show.run_if(touch_pad::leaves_room),
        lessons::show_caption,
        board::panel::show,
    );
    let watch = (
        around_the_boards.chain(),
        lessons::show_words,
        boards.chain().run_if(not(lessons::shows_card)),
    );
    let dialogs = (
        files::show,
        editor::show_question,
        lab::show_question,
        key_list::show,
        export::show,
        preview::show,
        share::show,
        lessons::show_draft,
        checker::show,
        tuner::show,
        notices::show,
        screen::end_presentation_on_escape,
    );
    let frame = (
        screen::apply_style,
        undo::follow_gestures,
        keys::handle,
        panels::menu::show.run_if(has_panels),
        watch.chain().run_if(shows(Tab::Watch)),
        lab::show.run_if(shows(Tab::Lab)),
        editor::show.run_if(shows(Tab::Editor)),
        dialogs.chain(),
        preferences::store_when_let_go,
        idle::ask_for_frames,
        root_ui::end,
    );
    app.init_resource::<RootUi>()
        .add_systems(EguiPrimaryContextPass, frame.chain().in_set(PanelSystems));
}
