//! What is wrong with the search on show, with a button that goes to each fault's step.

use bevy::prelude::Commands;
use egui::{Button, Ui};

use crate::gui::app::ScreenCommand;
use crate::gui::playback::{Playback, TransportCommand};
use crate::gui::widgets::{self, theme};
use crate::model::text::grouped;
use crate::scene::Ink;
use crate::search::views::Panel;

pub fn ui(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    let Some(decision) = playback.focused().decision() else {
        return;
    };
    let Some(trace) = decision.trace() else {
        return;
    };
    for finding in &trace.findings {
        let label = format!("Step {}: {}", grouped(finding.step.into()), finding.title);
        let is_shown = playback.search_step() == Some(finding.step);
        let button = Button::new(theme::inked(ui, label, Ink::Orange).small());
        let help = format!("{}\nClick to go to that step.", finding.text);
        if ui.add(button.wrap()).on_hover_text(help).clicked() {
            commands.trigger(TransportCommand::Seek(decision.tick));
            commands.trigger(TransportCommand::ShowSearchStep(finding.step));
            commands.trigger(ScreenCommand::ShowPanel(Some(Panel::Search)));
        }
        if is_shown {
            widgets::aside(ui, &finding.text);
        }
    }
}
