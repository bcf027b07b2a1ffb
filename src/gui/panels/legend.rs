//! The overlays' legend, in which each entry is also that overlay's switch.

use egui::{RichText, Sense, Ui, vec2};

use super::marks::Canvas;
use crate::gui::preferences::Preferences;
use crate::gui::session::Session;
use crate::scene::{Overlay, Point};

/// Every overlay seen since the players last changed, so that the legend holds still.
#[derive(Default)]
pub struct Legend {
    cast: Vec<String>,
    entries: Vec<Overlay>,
}

impl Legend {
    pub fn note<'a>(&mut self, session: &Session, overlays: impl Iterator<Item = &'a Overlay>) {
        let players = session.lanes().iter().flat_map(|lane| lane.players());
        // A formula brings the overlays of its features.
        let names = players.map(|it| {
            it.name.clone()
                + it.settings
                    .first_formula()
                    .map_or("", |formula| formula.label())
        });
        let cast: Vec<String> = names
            .chain([session.setup().game.name.to_owned()])
            .collect();
        // Until the new players have thought, the overlays on show are still the old ones'.
        if cast != self.cast && session.has_thought() {
            *self = Self {
                cast,
                entries: Vec::new(),
            };
        }
        for overlay in overlays {
            match self
                .entries
                .iter_mut()
                .find(|entry| entry.name == overlay.name)
            {
                Some(entry) => entry.capped = overlay.capped,
                None => self.entries.push(Overlay {
                    marks: Vec::new(),
                    ..overlay.clone()
                }),
            }
        }
    }

    pub fn show(&self, preferences: &mut Preferences, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            ui.checkbox(
                &mut preferences.shows_overlays,
                RichText::new("Overlays").small(),
            )
            .on_hover_text("Show or hide all overlays (O)");
            for entry in self.entries.iter().filter(|_| preferences.shows_overlays) {
                let is_shown = preferences.overlays.shows(entry);
                if switch(ui, entry, is_shown) {
                    preferences.overlays.set(&entry.name, !is_shown);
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
        Canvas {
            origin: rect.center(),
            scale: SWATCH,
        }
        .paint(
            ui,
            &painter,
            &overlay.glyph.mark(Point::default(), overlay.ink),
        );
    }
    shown
        .response
        .on_hover_text(format!(
            "{} Click to {}.",
            overlay.help,
            if is_shown { "hide" } else { "show" }
        ))
        .clicked()
}
