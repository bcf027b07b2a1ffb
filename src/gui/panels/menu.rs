//! The bar at the top.

use egui::{Align, Layout, RichText, Ui};

use super::file_picker::Purpose;
use super::{Studio, View, editor, lab, theme};
use crate::gui::demos::{DEMOS, Demo};
use crate::scene::{Ink, Theme};

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::inked(ui, "Mazemind", Ink::Yellow).heading());
        ui.add_space(10.0);
        ui.selectable_value(&mut studio.view, View::Play, "Watch")
            .on_hover_text("Watch, tune and rewind a game");
        if ui
            .selectable_label(studio.view == View::Lab, "Lab")
            .on_hover_text("Compare settings over many games")
            .clicked()
        {
            lab::enter(studio);
        }
        let editor = ui
            .selectable_label(studio.view == View::Editor, "Editor")
            .on_hover_text("Draw a cave or a maze");
        if editor.clicked() {
            editor::enter(studio);
        }
        ui.separator();
        ui.menu_button("Demos", |ui| demos(studio, ui))
            .response
            .on_hover_text("Scenes that each teach one thing (N for the next)");
        ui.menu_button("Runs", |ui| runs(studio, ui))
            .response
            .on_hover_text("Go back to an earlier run or branch");
        ui.menu_button("View", |ui| view(studio, ui))
            .response
            .on_hover_text("Theme, size and presentation");
        ui.separator();
        if theme::button(
            ui,
            "Open…",
            "Open a level, run, preset or study (Ctrl+O), or drop one on the window",
        ) {
            studio.file_picker.ask(Purpose::Open);
        }
        if theme::button(ui, "Save run…", "Keep this run as a file (Ctrl+S)") {
            studio
                .file_picker
                .ask(Purpose::SaveRun(studio.lane().run.clone()));
        }
        if theme::button(
            ui,
            "Export…",
            "Make a GIF, MP4, PNG or SVG of this run (Ctrl+E)",
        ) {
            studio.exporting.open(&studio.session, &studio.preferences);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            studio.shows_keys ^= theme::button(ui, "Keys", "List the keys (?)");
            studio.exporting.show_progress(ui);
        });
    });
}

fn demos(studio: &mut Studio, ui: &mut Ui) {
    for demo in DEMOS {
        if theme::button(ui, demo.title, demo.lesson) {
            studio.show_demo(demo);
        }
    }
}

fn runs(studio: &mut Studio, ui: &mut Ui) {
    if studio.session.shelved().len() == 0 {
        ui.weak("A run that you restart, branch from or leave is kept here.");
        return;
    }
    ui.set_max_width(640.0);
    let mut picked = None;
    egui::ScrollArea::vertical()
        .max_height(400.0)
        .show(ui, |ui| {
            for (index, label) in studio.session.shelved().enumerate().rev() {
                if ui
                    .add(egui::Button::new(RichText::new(label).small()).truncate())
                    .on_hover_text(label)
                    .clicked()
                {
                    picked = Some(index);
                }
            }
        });
    if let Some(index) = picked {
        studio.session.unshelve(index);
        studio.view = View::Play;
    }
}

fn view(studio: &mut Studio, ui: &mut Ui) {
    let preferences = &mut studio.preferences;
    ui.radio_value(&mut preferences.theme, Theme::Dark, "Dark")
        .on_hover_text("A dark ground (L)");
    ui.radio_value(&mut preferences.theme, Theme::Light, "Light")
        .on_hover_text("A light ground, for bright rooms (L)");
    ui.separator();
    for (scale, label) in [
        (0.85, "Small text"),
        (1.0, "Normal text"),
        (1.15, "Large text"),
        (1.33, "Largest text"),
    ] {
        ui.radio_value(&mut preferences.ui_scale, scale, label)
            .on_hover_text("The size of the panels and their text");
    }
    ui.separator();
    let replay = ui.checkbox(&mut studio.session.replays_searches, "Replay searches");
    replay.on_hover_text("Where an agent can, show its search node by node before its move");
    if theme::button(
        ui,
        "Present",
        "Full screen, with the panels hidden and large text (F5; Esc ends it)",
    ) {
        (studio.presenting, studio.view) = (true, View::Play);
    }
}

impl Studio {
    fn show_demo(&mut self, demo: &Demo) {
        let shown = demo.show(&self.catalog, &mut self.session);
        self.or_tell(shown);
        (self.view, self.focus) = (View::Play, 0);
    }

    pub(super) fn show_next_demo(&mut self) {
        let current = DEMOS
            .iter()
            .position(|demo| Some(demo.lesson) == self.session.lesson);
        self.show_demo(&DEMOS[current.map_or(0, |index| (index + 1) % DEMOS.len())]);
    }
}
