//! The bar at the top.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Res, ResMut};
use egui::{Align, Layout, MenuBar, Panel, Ui};

use crate::gui::app::{PreferenceCommand, Preferences, RootUi, Screen, ScreenCommand, Tab};
use crate::gui::dialogs::{ExportCommand, Exporter, ShareCommand, ToggleKeyList};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::lab::LabCommand;
use crate::gui::lessons;
use crate::gui::playback::{History, Playback, Preparation, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::gui::widgets::{self, theme};
use crate::scene::{Ink, Theme};
use crate::search::views;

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
    preparation: Res<Preparation>,
    history: Res<History>,
    display_menu: DisplayMenu,
    mut commands: Commands,
) {
    let commands = &mut commands;
    let mut bar = |ui: &mut Ui, exporter: &mut Exporter| {
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::inked(ui, "Mazemind", Ink::Yellow).heading());
        ui.add_space(10.0);
        tabs(ui, screen.tab(), commands);
        ui.separator();
        if theme::is_narrow(ui) {
            let help = "Lessons, runs, files and sharing";
            menu(ui, "Menu", help, |ui| {
                entries(ui, &history, &display_menu, commands)
            });
            return;
        }
        entries(ui, &history, &display_menu, commands);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::button(ui, "Keys", "List the keys (?)") {
                commands.trigger(ToggleKeyList);
            }
            if screen.tab() == Tab::Watch {
                panel_switches(ui, screen.panel(&display_menu.playback), commands);
            }
            progress_ui(ui, exporter, &preparation);
        });
    };
    Panel::top("menu").show(root.get(), |ui| {
        MenuBar::new().ui(ui, |ui| bar(ui, &mut exporter));
        if theme::is_narrow(ui) && (exporter.is_busy() || preparation.is_under_way()) {
            ui.horizontal(|ui| progress_ui(ui, &mut exporter, &preparation));
        }
    });
}

fn entries(ui: &mut Ui, history: &History, display_menu: &DisplayMenu, commands: &mut Commands) {
    menu(ui, "Edit", "Undo and redo", |ui| edit_ui(ui, commands));
    let help = "A course in scenes, and lessons of your own";
    menu(ui, "Lessons", help, |ui| lessons::menu_ui(ui, commands));
    let help = "Go back to an earlier run or branch";
    menu(ui, "Runs", help, |ui| history.ui(ui, commands));
    let help = "Theme, size and presentation";
    menu(ui, "View", help, |ui| display_menu.ui(ui, commands));
    ui.separator();
    file_buttons(ui, commands);
}

fn edit_ui(ui: &mut Ui, commands: &mut Commands) {
    let help = "Take back the last change to the game, the lesson or the drawing (Ctrl+Z)";
    if widgets::button(ui, "Undo", help) {
        commands.trigger(UndoCommand::Undo);
    }
    if widgets::button(ui, "Redo", "Make that change again (Ctrl+Shift+Z)") {
        commands.trigger(UndoCommand::Redo);
    }
}

/// They are laid out from the right.
fn panel_switches(ui: &mut Ui, shown: Option<views::Panel>, commands: &mut Commands) {
    let mut switch = |panel, label, help| {
        let is_shown = shown == Some(panel);
        if widgets::selectable(ui, is_shown, label, help) {
            commands.trigger(ScreenCommand::ShowPanel((!is_shown).then_some(panel)));
        }
    };
    let help = "Show the frontier or the tree, and practise on it (Y)";
    switch(views::Panel::Search, "Search", help);
    let help = "Show why the agent makes this move (Y)";
    switch(views::Panel::Why, "Why", help);
}

fn progress_ui(ui: &mut Ui, exporter: &mut Exporter, preparation: &Preparation) {
    exporter.progress_ui(ui);
    if let Some(label) = preparation.label() {
        ui.weak(label);
    }
}

fn menu(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(label, contents).response.on_hover_text(help);
}

fn tabs(ui: &mut Ui, shown: Tab, commands: &mut Commands) {
    let mut tab = |tab, label, help| widgets::selectable(ui, tab == shown, label, help);
    if tab(Tab::Watch, "Watch", "Watch, tune and rewind a game") {
        commands.trigger(ScreenCommand::Show(Tab::Watch));
    }
    if tab(Tab::Lab, "Lab", "Compare settings over many games") {
        commands.trigger(LabCommand::Open);
    }
    if tab(Tab::Editor, "Editor", "Draw a cave or a maze") {
        commands.trigger(EditorCommand::Open);
    }
}

fn file_buttons(ui: &mut Ui, commands: &mut Commands) {
    let help = "Open a level, run, lesson, preset or study, or drop one on the window";
    if widgets::button(ui, "Open…", &widgets::with_shortcut(help, "Ctrl+O")) {
        commands.trigger(FileCommand::Choose(Purpose::Open));
    }
    let help = "Keep this run, or all the runs being compared, as a file";
    if widgets::button(ui, "Save run…", &widgets::with_shortcut(help, "Ctrl+S")) {
        commands.trigger(FileCommand::SaveRun);
    }
    let help = "Make an animation or a picture of this run";
    if widgets::button(ui, "Export…", &widgets::with_shortcut(help, "Ctrl+E")) {
        commands.trigger(ExportCommand::Open);
    }
    let help = "Copy a link that opens this game, with these settings, at this tick";
    if widgets::button(ui, "Share…", help) {
        commands.trigger(ShareCommand::Runs);
    }
}

#[derive(SystemParam)]
pub struct DisplayMenu<'w, 's> {
    preferences: Res<'w, Preferences>,
    playback: Playback<'w, 's>,
}

impl DisplayMenu<'_, '_> {
    fn ui(&self, ui: &mut Ui, commands: &mut Commands) {
        for (theme, label, help) in [
            (Theme::Dark, "Dark", "A dark background (L)"),
            (
                Theme::Light,
                "Light",
                "A light background, for bright rooms (L)",
            ),
        ] {
            let choice = ui.radio(self.preferences.theme == theme, label);
            if choice.on_hover_text(help).clicked() {
                commands.trigger(PreferenceCommand::SetTheme(theme));
            }
        }
        ui.separator();
        for (scale, label) in TEXT_SIZES {
            let choice = ui.radio(self.preferences.ui_scale == scale, label);
            if choice
                .on_hover_text("The size of the panels and their text")
                .clicked()
            {
                commands.trigger(PreferenceCommand::SetTextSize(scale));
            }
        }
        ui.separator();
        let help = "Show a search that makes a whole plan node by node, before its first move";
        let replays = self.playback.replays_searches();
        if let Some(replays) = widgets::checkbox(ui, replays, "Replay searches", help) {
            commands.trigger(TransportCommand::ReplaySearches(replays));
        }
        let help = "Full screen, with the panels hidden and large text (P; Esc ends it)";
        if widgets::button(ui, "Present", help) {
            commands.trigger(ScreenCommand::TogglePresentation);
        }
    }
}
