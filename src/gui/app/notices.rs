//! A message to the user. It floats above the panels, so it moves nothing.

use bevy::prelude::*;
use egui::{Align2, Area, Frame, Label, Order, ScrollArea};

use super::commands::AddHandler;
use super::root_ui::RootUi;
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;

const GREATEST_WIDTH: f32 = 620.0;
/// Clear of a bottom panel, where there are no tools to stay above.
const HEIGHT_ABOVE_BOTTOM: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_handler(handle_command);
}

#[derive(Resource, Default)]
pub struct Notice(Option<Result<String, Error>>);

#[derive(Event)]
pub enum NoticeCommand {
    /// Shows good news or an error, in place of the last message.
    Show(Result<String, Error>),
    Clear,
}

fn handle_command(command: On<NoticeCommand>, mut notice: ResMut<Notice>) {
    notice.0 = match &*command {
        NoticeCommand::Show(message) => Some(message.clone()),
        NoticeCommand::Clear => None,
    };
}

/// Pipe a system into this, and the user sees its error.
pub fn show_error(In(result): In<Result<(), Error>>, mut commands: Commands) {
    if let Err(error) = result {
        commands.trigger(NoticeCommand::Show(Err(error)));
    }
}

pub trait Notify {
    /// Triggers the command in `result`, or else shows its error.
    fn trigger_or_notify<'a>(&mut self, result: Result<impl Event<Trigger<'a>: Default>, Error>);
}

impl Notify for Commands<'_, '_> {
    fn trigger_or_notify<'a>(&mut self, result: Result<impl Event<Trigger<'a>: Default>, Error>) {
        match result {
            Ok(command) => self.trigger(command),
            Err(error) => self.trigger(NoticeCommand::Show(Err(error))),
        }
    }
}

impl Notice {
    pub fn text(&self) -> Option<String> {
        let message = self.0.clone()?;
        Some(message.unwrap_or_else(|error| error.to_string()))
    }
}

pub fn show(mut root: ResMut<RootUi>, mut notice: ResMut<Notice>) {
    let top_of_tools = root.top_of_tools;
    let ui = root.get();
    let bottom = ui.ctx().content_rect().bottom();
    let height = top_of_tools.map_or(HEIGHT_ABOVE_BOTTOM, |top| bottom - top + 4.0);
    let Some(text) = notice.text() else { return };
    let ink = match notice.0 {
        Some(Err(_)) => Ink::Red,
        _ => Ink::Green,
    };
    let frame = Frame::popup(ui.style()).stroke((1.0, theme::colour(ui, ink)));
    let area = Area::new(egui::Id::new(("notice", &text)))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_BOTTOM, [0.0, -height])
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
        notice.0 = None;
    }
}
