//! A message to the user. It floats above the panels, so it moves nothing.

use bevy::prelude::*;
use egui::{Align2, Area, Frame, Label, Order, ScrollArea, Ui};

use super::command::Command;
use super::root_ui::RootUi;
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;

const GREATEST_WIDTH: f32 = 620.0;
/// Clear of the timeline.
const HEIGHT_ABOVE_BOTTOM: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_observer(obey);
}

#[derive(Resource, Default)]
pub struct Notice(Option<Result<String, Error>>);

fn obey(command: On<Command>, mut notice: ResMut<Notice>) {
    match &*command {
        Command::Notify(message) => notice.0 = Some(message.clone()),
        Command::ClearNotice => notice.0 = None,
        _ => {}
    }
}

pub fn show(mut root: ResMut<RootUi>, mut notice: ResMut<Notice>) {
    notice.ui(root.get());
}

impl Notice {
    pub fn text(&self) -> Option<String> {
        let message = self.0.clone()?;
        Some(message.unwrap_or_else(|error| error.to_string()))
    }

    fn ui(&mut self, ui: &Ui) {
        let Some(text) = self.text() else { return };
        let ink = match self.0 {
            Some(Err(_)) => Ink::Red,
            _ => Ink::Green,
        };
        let frame = Frame::popup(ui.style()).stroke((1.0, theme::colour(ui, ink)));
        let area = Area::new(egui::Id::new(("notice", &text)))
            .order(Order::Foreground)
            .anchor(Align2::CENTER_BOTTOM, [0.0, -HEIGHT_ABOVE_BOTTOM])
            .default_width(widgets::fitting_width(ui, GREATEST_WIDTH));
        let mut is_dismissed = widgets::take_escape(ui);
        area.show(ui.ctx(), |ui| {
            frame.show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    is_dismissed |= widgets::button(ui, "OK", "Dismiss this message (Esc)");
                    let label = Label::new(theme::inked(ui, text, ink)).wrap();
                    let scroll = ScrollArea::vertical().max_height(120.0);
                    scroll
                        .min_scrolled_height(120.0)
                        .show(ui, |ui| ui.add(label));
                });
            });
        });
        if is_dismissed {
            self.0 = None;
        }
    }
}
