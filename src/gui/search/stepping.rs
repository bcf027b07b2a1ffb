//! The controls that go through a search.

use bevy::prelude::Commands;
use egui::{Button, Slider, Ui};

use crate::gui::playback::{Playback, TransportCommand};
use crate::gui::widgets;

const NUMBER_WIDTH: f32 = 84.0;
const SHORTEST_SLIDER: f32 = 40.0;

pub fn ui(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    const HELP: &str = "Go through the search node by node. The keys , and . do too.";
    let last = playback.search_steps();
    let shown = playback.search_step();
    let switch = Button::new("Step the search").selected(shown.is_some());
    let help = "Pause, and go through this tick's search from its start (I)";
    let switch = ui
        .add_enabled(last > 0 || !playback.has_thought(), switch)
        .on_hover_text(help);
    if switch
        .on_disabled_hover_text("No search was made at this tick")
        .clicked()
    {
        commands.trigger(match shown {
            Some(_) => TransportCommand::EndStepping,
            None => TransportCommand::ToggleStepping,
        });
    }
    let Some(mut step) = shown else { return };
    let back = TransportCommand::ShowSearchStep(step.saturating_sub(1));
    let on = TransportCommand::ShowSearchStep(step + 1);
    for (icon, help, command) in [
        ("«", "Back by a layer (J)", TransportCommand::LayerBack),
        ("‹", "Back by a node (,)", back),
        ("›", "On by a node (.)", on),
        ("»", "On by a layer (K)", TransportCommand::LayerForward),
    ] {
        let button = widgets::named(ui.button(icon), help);
        if button.on_hover_text(help).clicked() {
            commands.trigger(command);
        }
    }
    // A slider does not wrap by itself.
    if ui.available_size_before_wrap().x < NUMBER_WIDTH + SHORTEST_SLIDER {
        ui.end_row();
    }
    ui.spacing_mut().slider_width = ui.available_size_before_wrap().x - NUMBER_WIDTH;
    let slider = widgets::named(ui.add(Slider::new(&mut step, 0..=last)), "Search step");
    if slider.on_hover_text(HELP).changed() {
        commands.trigger(TransportCommand::ShowSearchStep(step));
    }
}
