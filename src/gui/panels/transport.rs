//! The bottom panel: play, step, speed and the timeline.

use bevy::prelude::{Commands, ResMut};
use egui::{Button, Label, Panel, RichText, Slider, Ui, vec2};

use super::timeline;
use crate::gui::app::{Command, RootUi};
use crate::gui::playback::{Playback, SPEEDS};
use crate::gui::widgets::theme;

pub fn show(mut root: ResMut<RootUi>, playback: Playback, mut commands: Commands) {
    Panel::bottom("transport").show(root.get(), |ui| {
        ui.add_space(3.0);
        let is_narrow = theme::is_narrow(ui);
        if is_narrow {
            timeline::ui(ui, &playback, &mut commands);
        }
        ui.horizontal(|ui| {
            ui.set_height(timeline::height(&playback));
            buttons(ui, playback.is_playing(), &mut commands);
            speed_slider(ui, playback.speed(), &mut commands);
            if !is_narrow {
                timeline::ui(ui, &playback, &mut commands);
            }
        });
    });
}

fn buttons(ui: &mut Ui, is_playing: bool, commands: &mut Commands) {
    const RESTART: &str = "Start again with the present settings (R). This run stays under Runs.";
    let play = if is_playing {
        ("⏸", "Pause", "Pause (Space)", Command::TogglePlaying)
    } else {
        ("▶", "Play", "Play (Space)", Command::TogglePlaying)
    };
    for (icon, name, help, command) in [
        ("⟲", "Restart", RESTART, Command::Restart),
        ("⏮", "Step back", "Step back (,)", Command::StepBack),
        play,
        ("⏭", "Step", "Step forward (.)", Command::StepForward),
    ] {
        let button = ui.add(Button::new(RichText::new(icon).size(16.0)).min_size(vec2(36.0, 30.0)));
        ui.ctx()
            .accesskit_node_builder(button.id, |node| node.set_label(name));
        if button.on_hover_text(help).clicked() {
            commands.trigger(command);
        }
    }
}

fn speed_slider(ui: &mut Ui, mut speed: usize, commands: &mut Commands) {
    const HELP: &str = "Speed, from slow motion to as fast as possible (- and +)";
    ui.spacing_mut().slider_width = 96.0;
    let slider = ui.add(Slider::new(&mut speed, 0..=SPEEDS.len() - 1).show_value(false));
    ui.ctx()
        .accesskit_node_builder(slider.id, |node| node.set_label("Speed"));
    if slider.on_hover_text(HELP).changed() {
        commands.trigger(Command::SetSpeed(speed));
    }
    ui.add_sized(vec2(40.0, 20.0), Label::new(SPEEDS[speed].1));
}
