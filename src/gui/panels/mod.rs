//! Everything that egui draws. No Bevy type appears here, so tests can drive it without a window.

mod checker;
mod diagram;
mod draft;
mod editor;
mod exporting;
mod file_picker;
mod formula;
mod keys;
mod lab;
mod legend;
mod marks;
mod menu;
mod params;
mod players;
mod plot;
mod setup;
mod stage;
mod theme;
mod timeline;
mod transport;
mod tuner;
mod why;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use self::editor::Editor;
use self::exporting::Exporting;
use self::file_picker::FilePicker;
pub use self::stage::Placement;
use self::stage::Stage;
use super::preferences::Preferences;
use super::session::{Lane, Session};
use crate::Catalog;
use crate::model::Error;
use crate::scene::Ink;

const SIDE_PANEL_WIDTH: f32 = 276.0;

/// A change takes a few frames to reach the screen whole: sprites, dialogs' sizes and new letters each lag one.
const FRAMES_TO_SETTLE: u8 = 4;

/// The whole state of the window.
pub struct Studio {
    pub session: Session,
    pub preferences: Preferences,
    pub stage: Stage,
    /// Full screen, with the panels hidden and large text.
    pub presenting: bool,
    pub has_quit: bool,
    catalog: Catalog,
    /// Where the preferences are kept, and what that file holds.
    stored_preferences: Option<(PathBuf, Preferences)>,
    view: View,
    /// The lane that the side panels are about.
    focus: usize,
    notice: Option<Result<String, Error>>,
    shows_keys: bool,
    frames_owed: u8,
    file_picker: FilePicker,
    exporting: Exporting,
    players: players::Starting,
    editor: Editor,
    lab: lab::Lab,
    tuner: Option<tuner::Tuner>,
    checker: Option<checker::Checker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Play,
    Lab,
    Editor,
}

impl Studio {
    pub fn new(catalog: Catalog, session: Session) -> Self {
        Self {
            session,
            preferences: Preferences::default(),
            stage: Stage::default(),
            presenting: false,
            has_quit: false,
            catalog,
            stored_preferences: None,
            view: View::Play,
            focus: 0,
            notice: None,
            shows_keys: false,
            frames_owed: FRAMES_TO_SETTLE,
            file_picker: FilePicker::default(),
            exporting: Exporting::default(),
            players: players::Starting::default(),
            editor: Editor::default(),
            lab: lab::Lab::default(),
            tuner: None,
            checker: None,
        }
    }

    /// Takes the preferences from `path`, and keeps them there from now on.
    pub fn load_preferences(&mut self, path: Option<PathBuf>) {
        let Some(path) = path else { return };
        let loaded = Preferences::load(&path);
        self.preferences = self.or_tell(loaded).unwrap_or_default();
        self.stored_preferences = Some((path, self.preferences.clone()));
    }

    /// Quits, once the user has said what is to become of an unsaved level.
    pub fn ask_to_quit(&mut self) {
        editor::guard(self, editor::Intent::Quit);
    }

    /// Draws one frame into `ui`, which covers the window.
    pub fn show(&mut self, ui: &mut Ui) {
        theme::apply(ui, &self.preferences, self.presenting);
        keys::handle(self, ui);
        if !self.presenting {
            Panel::top("menu").show(ui, |ui| menu::show(self, ui));
        }
        lab::poll(self, ui);
        self.show_notice(ui);
        match self.view {
            View::Play => self.show_play(ui),
            View::Lab => lab::show(self, ui),
            View::Editor => editor::show(self, ui),
        }
        if self.view != View::Play {
            self.stage.hide();
            self.session.pause();
        }
        keys::show_list(&mut self.shows_keys, ui);
        exporting::show(self, ui);
        tuner::show(self, ui);
        checker::show(self, ui);
        editor::show_question(self, ui);
        file_picker::show(self, ui);
        self.store_preferences(ui);
        let is_active =
            self.session.is_busy() || self.has_quit || ui.input(|input| !input.events.is_empty());
        self.frames_owed = if is_active {
            FRAMES_TO_SETTLE
        } else {
            self.frames_owed.saturating_sub(1)
        };
        if self.frames_owed > 0 {
            ui.request_repaint();
        }
    }

    fn show_play(&mut self, ui: &mut Ui) {
        if !self.presenting {
            Panel::bottom("transport").show(ui, |ui| transport::show(self, ui));
            side_panel(Panel::left("setup"), ui, |ui| {
                setup::show(self, ui);
                players::show(self, ui);
            });
            Panel::right("why")
                .resizable(false)
                .exact_size(SIDE_PANEL_WIDTH)
                .show(ui, |ui| why::show(self, ui));
        }
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(ui, |ui| stage::show(self, ui));
    }

    fn show_notice(&mut self, ui: &mut Ui) {
        let Some(notice) = &self.notice else { return };
        let text = match notice {
            Ok(news) => theme::inked(ui, news, Ink::Green),
            Err(error) => theme::inked(ui, error.to_string(), Ink::Red),
        };
        Panel::top("notice").show(ui, |ui| {
            ui.horizontal_top(|ui| {
                if ui
                    .button("OK")
                    .on_hover_text("Dismiss this message (Esc)")
                    .clicked()
                {
                    self.notice = None;
                }
                ScrollArea::vertical()
                    .max_height(120.0)
                    .show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
            });
        });
    }

    /// The value, or else `None` with the error shown to the user. The game goes on either way.
    fn or_tell<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.notice = Some(Err(error))).ok()
    }

    fn focused(&self) -> usize {
        self.focus.min(self.session.lanes().len() - 1)
    }

    fn lane(&self) -> &Lane {
        &self.session.lanes()[self.focused()]
    }

    fn store_preferences(&mut self, ui: &Ui) {
        let Some((path, stored)) = &mut self.stored_preferences else {
            return;
        };
        // A slider changes on every frame of a drag, and only its last value matters.
        if *stored != self.preferences && !ui.input(|input| input.pointer.any_down()) {
            *stored = self.preferences.clone();
            let saved = stored.save(path);
            if self.or_tell(saved).is_none() {
                self.stored_preferences = None;
            }
        }
    }
}

fn side_panel(panel: Panel, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    panel
        .resizable(false)
        .exact_size(SIDE_PANEL_WIDTH)
        .show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, contents)
        });
}

/// A lane's letter, when two are side by side.
fn lane_name(lane: usize) -> &'static str {
    if lane == 0 { "A" } else { "B" }
}

#[cfg(test)]
mod tests;
