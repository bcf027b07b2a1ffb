//! The strip below the boards: the tools, and the overlays' legend, in which each entry is also
//! that overlay's switch.

use bevy::prelude::{Commands, Res, ResMut, Resource};
use egui::{Panel, RichText, Sense, Ui, vec2};

use super::camera::Camera;
use super::drawing::Drawing;
use super::poking::Poking;
use crate::gui::app::{PreferenceCommand, Preferences, RootUi};
use crate::gui::playback::{Playback, Side};
use crate::gui::search::{Practice, stepping};
use crate::gui::widgets::{self, Canvas, theme};
use crate::scene::{Overlay, Point};

/// Every overlay seen since the players last changed, so that the legend holds still.
#[derive(Resource, Default)]
pub struct Legend {
    /// The game, the agents and their formulas, which together determine the overlays.
    sources: Vec<String>,
    entries: Vec<Overlay>,
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut legend: ResMut<Legend>,
    mut poking: ResMut<Poking>,
    playback: Playback,
    (preferences, camera, practice): (Res<Preferences>, Res<Camera>, Res<Practice>),
    mut commands: Commands,
) {
    let ui = root.get();
    legend.catch_up(&playback);
    // On a phone a question is answered on the board, which must then be large enough to tap.
    if theme::is_narrow(ui) && practice.asked().is_some() {
        return;
    }
    widgets::strip(ui, Panel::bottom("legend")).show(ui, |ui| {
        if !theme::is_crowded(ui, playback.sides().len()) {
            legend.ui(ui, &preferences, &mut commands);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            poking.tools_ui(ui, &playback, &mut commands);
            let mut drawing = Drawing::load(ui);
            drawing.tools_ui(ui, playback.setup().game.look.drawing_tools);
            drawing.store(ui);
            camera.buttons_ui(ui, &mut commands);
            stepping::ui(ui, &playback, &mut commands);
        });
    });
    root.top_of_tools = Some(ui.available_rect_before_wrap().bottom());
}

impl Legend {
    fn catch_up(&mut self, playback: &Playback) {
        let mut sources = vec![playback.setup().game.name.to_owned()];
        let stepped = playback.focused().inspection;
        if let Some(search) = stepped.filter(|search| search.step().is_some()) {
            let is_asking = search.focus.exercise.is_some();
            sources.push(if is_asking { "question" } else { "stepping" }.to_owned());
        }
        for player in playback.sides().flat_map(Side::players) {
            let formula = player.settings.first_formula();
            sources.extend(formula.map(|formula| formula.label().to_owned()));
            sources.push(player.name);
        }
        // In the same game, the old players' overlays stay on show until the new ones have thought.
        let is_other_game = sources.first() != self.sources.first();
        if sources != self.sources && (is_other_game || playback.has_thought()) {
            self.sources = sources;
            self.entries.clear();
        }
        for side in playback.sides() {
            for overlay in side.position().picture().overlays() {
                self.note(&overlay);
            }
        }
        for overlay in playback.sides().flat_map(Side::decision_overlays) {
            self.note(overlay);
        }
    }

    fn note(&mut self, overlay: &Overlay) {
        let mut entries = self.entries.iter_mut();
        match entries.find(|entry| entry.name == overlay.name) {
            // Whether it is shown by default can depend on the level's size.
            Some(entry) => (entry.capped, entry.shown) = (overlay.capped, overlay.shown),
            None => self.entries.push(Overlay {
                marks: Vec::new(),
                ..overlay.clone()
            }),
        }
    }

    fn ui(&self, ui: &mut Ui, preferences: &Preferences, commands: &mut Commands) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let mut shows_any = preferences.shows_any();
            let all = ui.checkbox(&mut shows_any, RichText::new("Overlays").small());
            if all.on_hover_text("Show or hide all overlays (O)").changed() {
                commands.trigger(PreferenceCommand::ToggleOverlays);
            }
            if !shows_any {
                return;
            }
            for entry in &self.entries {
                let is_shown = preferences.switches().shows(entry);
                if switch(ui, entry, is_shown) {
                    commands.trigger(PreferenceCommand::SwitchOverlay {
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
