//! The strips above and below the boards: a demo's lesson, the steps of a replayed search, and the
//! overlays' legend, in which each entry is also that overlay's switch.

use bevy::prelude::{Commands, Res, ResMut, Resource};
use egui::{Label, Panel, RichText, Sense, Slider, Ui, vec2};

use crate::gui::command::Command;
use crate::gui::playback::{Playback, Side};
use crate::gui::preferences::Preferences;
use crate::gui::root_ui::RootUi;
use crate::gui::widgets::{Canvas, theme};
use crate::scene::{Ink, Overlay, Point};

/// Every overlay seen since the players last changed, so that the legend holds still.
#[derive(Resource, Default)]
pub struct Legend {
    /// The game, the agents and their formulas, which between them bring the overlays.
    sources: Vec<String>,
    entries: Vec<Overlay>,
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut legend: ResMut<Legend>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    let ui = root.get();
    let ground = egui::Frame::NONE
        .fill(theme::colour(ui, Ink::Ground))
        .inner_margin(egui::Margin::symmetric(10, 4));
    let strip = |panel: Panel| panel.frame(ground).show_separator_line(false);
    if let Some(lesson) = playback.lesson() {
        strip(Panel::top("lesson")).show(ui, |ui| {
            ui.vertical_centered(|ui| ui.label(theme::inked(ui, lesson, Ink::Sky)))
        });
    }
    legend.catch_up(&playback);
    strip(Panel::bottom("legend")).show(ui, |ui| {
        search_replay_ui(ui, &playback, &mut commands);
        legend.ui(ui, &preferences, &mut commands);
    });
}

fn search_replay_ui(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    const HELP: &str = "Go through the search node by node. The keys , and . do too.";
    let steps = playback.search_steps();
    if steps == 0 {
        return;
    }
    let mut step = playback.search_step().unwrap_or(steps);
    ui.horizontal(|ui| {
        let label = ui.label(RichText::new("Search step").small());
        ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(40.0);
        let slider = ui.add(Slider::new(&mut step, 0..=steps));
        if slider.labelled_by(label.id).on_hover_text(HELP).changed() {
            commands.trigger(Command::ShowSearchStep(step));
        }
    });
    for (index, side) in playback.sides().iter().enumerate() {
        let said = playback
            .trace(side)
            .and_then(|trace| trace.steps.get(step as usize));
        let said = said.map_or("The search is finished.", String::as_str);
        ui.add(Label::new(playback.about_side(index, said)).truncate());
    }
}

impl Legend {
    fn catch_up(&mut self, playback: &Playback) {
        let mut sources = vec![playback.setup().game.name.to_owned()];
        for player in playback.sides().iter().flat_map(Side::players) {
            let formula = player.settings.first_formula();
            sources.extend(formula.map(|formula| formula.label().to_owned()));
            sources.push(player.name);
        }
        // Until the new players have thought, the overlays on show are still the old ones'.
        if sources != self.sources && playback.has_thought() {
            self.sources = sources;
            self.entries.clear();
        }
        for side in playback.sides() {
            for overlay in side.position.picture().overlays() {
                self.note(&overlay);
            }
        }
        let traces = playback
            .sides()
            .iter()
            .filter_map(|side| playback.trace(side));
        for overlay in traces.flat_map(|trace| &trace.overlays) {
            self.note(overlay);
        }
    }

    fn note(&mut self, overlay: &Overlay) {
        let mut entries = self.entries.iter_mut();
        match entries.find(|entry| entry.name == overlay.name) {
            Some(entry) => entry.capped = overlay.capped,
            None => self.entries.push(Overlay {
                marks: Vec::new(),
                ..overlay.clone()
            }),
        }
    }

    fn ui(&self, ui: &mut Ui, preferences: &Preferences, commands: &mut Commands) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let mut shows_any = preferences.shows_overlays;
            let all = ui.checkbox(&mut shows_any, RichText::new("Overlays").small());
            if all.on_hover_text("Show or hide all overlays (O)").changed() {
                commands.trigger(Command::ToggleOverlays);
            }
            if !shows_any {
                return;
            }
            for entry in &self.entries {
                let is_shown = preferences.overlays.shows(entry);
                if switch(ui, entry, is_shown) {
                    commands.trigger(Command::SwitchOverlay {
                        name: entry.name.clone(),
                        is_shown: !is_shown,
                    });
                }
            }
        });
    }
}

fn switch(ui: &mut Ui, overlay: &Overlay, is_shown: bool) -> bool {
    const SWATCH: f32 = 15.0;
    let swatch = ui.id().with(&overlay.name);
    let text = RichText::new(overlay.title()).small();
    let label = if is_shown {
        text
    } else {
        text.weak().strikethrough()
    };
    let button = egui::Button::new((egui::Atom::custom(swatch, vec2(SWATCH, SWATCH)), label))
        .frame_when_inactive(false);
    let shown = button
        .sense(Sense::click())
        .wrap_mode(egui::TextWrapMode::Extend)
        .atom_ui(ui);
    if let Some(rect) = shown.rect(swatch) {
        let mut painter = ui.painter().clone();
        painter.set_opacity(if is_shown { 1.0 } else { 0.4 });
        let canvas = Canvas {
            origin: rect.center(),
            scale: SWATCH,
        };
        let mark = overlay.glyph.mark(Point::default(), overlay.ink);
        canvas.paint(ui, &painter, &mark);
    }
    let verb = if is_shown { "hide" } else { "show" };
    let help = format!("{} Click to {verb}.", overlay.help);
    shown.response.on_hover_text(help).clicked()
}
