//! The bar at the top.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Res, ResMut};
use egui::{Align, Layout, MenuBar, Panel, Ui};

use crate::gui::command::{Command, Purpose, View};
use crate::gui::demos::{self, Demos};
use crate::gui::export::Exporter;
use crate::gui::history::History;
use crate::gui::playback::Playback;
use crate::gui::preferences::Preferences;
use crate::gui::root_ui::RootUi;
use crate::gui::screen::Screen;
use crate::gui::widgets::{self, theme};
use crate::scene::{Ink, Theme};

const TEXT_SIZES: [(f32, &str); 4] = [
    (0.85, "Small text"),
    (1.0, "Normal text"),
    (1.15, "Large text"),
    (1.33, "Largest text"),
];

pub fn show(
    mut root: ResMut<RootUi>,
    mut exporter: ResMut<Exporter>,
    screen: Res<Screen>,
    demos: Res<Demos>,
    history: Res<History>,
    view_menu: ViewMenu,
    mut commands: Commands,
) {
    let commands = &mut commands;
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::inked(ui, "Mazemind", Ink::Yellow).heading());
        ui.add_space(10.0);
        tabs(ui, screen.view(), commands);
        ui.separator();
        let help = "Scenes that each teach one thing (N for the next)";
        menu(ui, "Demos", help, |ui| demos::menu_ui(ui, commands));
        let help = "Go back to an earlier run or branch";
        menu(ui, "Runs", help, |ui| history.ui(ui, commands));
        let help = "Theme, size and presentation";
        menu(ui, "View", help, |ui| view_menu.ui(ui, commands));
        ui.separator();
        file_buttons(ui, commands);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::button(ui, "Keys", "List the keys (?)") {
                commands.trigger(Command::ToggleKeyList);
            }
            exporter.progress_ui(ui);
            if demos.is_preparing() {
                ui.weak("Preparing the demo…");
            }
        });
    };
    Panel::top("menu").show(root.get(), |ui| MenuBar::new().ui(ui, bar));
}

fn menu(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(label, contents).response.on_hover_text(help);
}

fn tabs(ui: &mut Ui, shown: View, commands: &mut Commands) {
    for (view, label, help) in [
        (View::Watch, "Watch", "Watch, tune and rewind a game"),
        (View::Lab, "Lab", "Compare settings over many games"),
        (View::Editor, "Editor", "Draw a cave or a maze"),
    ] {
        let tab = ui.selectable_label(view == shown, label);
        if tab.on_hover_text(help).clicked() {
            commands.trigger(match view {
                View::Editor => Command::OpenEditor,
                _ => Command::Show(view),
            });
        }
    }
}

fn file_buttons(ui: &mut Ui, commands: &mut Commands) {
    let help = "Open a level, run, preset or study (Ctrl+O), or drop one on the window";
    if widgets::button(ui, "Open…", help) {
        commands.trigger(Command::ChooseFile(Purpose::Open));
    }
    if widgets::button(ui, "Save run…", "Keep this run as a file (Ctrl+S)") {
        commands.trigger(Command::SaveRun);
    }
    if widgets::button(
        ui,
        "Export…",
        "Make a GIF, MP4, PNG or SVG of this run (Ctrl+E)",
    ) {
        commands.trigger(Command::OpenExport);
    }
}

#[derive(SystemParam)]
pub struct ViewMenu<'w> {
    preferences: Res<'w, Preferences>,
    playback: Res<'w, Playback>,
}

impl ViewMenu<'_> {
    fn ui(&self, ui: &mut Ui, commands: &mut Commands) {
        for (theme, label, help) in [
            (Theme::Dark, "Dark", "A dark ground (L)"),
            (
                Theme::Light,
                "Light",
                "A light ground, for bright rooms (L)",
            ),
        ] {
            let choice = ui.radio(self.preferences.theme == theme, label);
            if choice.on_hover_text(help).clicked() {
                commands.trigger(Command::SetTheme(theme));
            }
        }
        ui.separator();
        for (scale, label) in TEXT_SIZES {
            let choice = ui.radio(self.preferences.ui_scale == scale, label);
            if choice
                .on_hover_text("The size of the panels and their text")
                .clicked()
            {
                commands.trigger(Command::SetTextSize(scale));
            }
        }
        ui.separator();
        let mut replays = self.playback.replays_searches();
        let switch = ui.checkbox(&mut replays, "Replay searches");
        let help = "Where an agent can, show its search node by node before its move";
        if switch.on_hover_text(help).changed() {
            commands.trigger(Command::ReplaySearches(replays));
        }
        let help = "Full screen, with the panels hidden and large text (F5; Esc ends it)";
        if widgets::button(ui, "Present", help) {
            commands.trigger(Command::TogglePresentation);
        }
    }
}
