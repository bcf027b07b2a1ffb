//! The bottom panel: play, step, speed and the timeline.

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Button, Label, Panel, RichText, Slider, Ui, vec2};

use super::timeline;
use crate::gui::app::RootUi;
use crate::gui::lessons::Recorder;
use crate::gui::playback::{Playback, RunCommand, SPEEDS, TransportCommand};
use crate::gui::widgets::{self, theme};

pub fn show(
    mut root: ResMut<RootUi>,
    playback: Playback,
    recorder: Res<Recorder>,
    mut commands: Commands,
) {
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
                recorder.button_ui(ui, &mut commands);
                timeline::ui(ui, &playback, &mut commands);
            }
        });
    });
}

fn buttons(ui: &mut Ui, is_playing: bool, commands: &mut Commands) {
    const RESTART: &str = "Start again with the present settings (R). This run stays under Runs.";
    let mut button = |icon, name, help| {
        let button = Button::new(RichText::new(icon).size(16.0)).min_size(vec2(36.0, 30.0));
        widgets::named(ui.add(button), name)
            .on_hover_text(help)
            .clicked()
    };
    if button("⟲", "Restart", RESTART) {
        commands.trigger(RunCommand::Restart);
    }
    if button("⏮", "Step back", "Step back (,)") {
        commands.trigger(TransportCommand::StepBack);
    }
    let is_toggled = if is_playing {
        button("⏸", "Pause", "Pause (Space)")
    } else {
        button("▶", "Play", "Play (Space)")
    };
    if is_toggled {
        commands.trigger(TransportCommand::TogglePlaying);
    }
    if button("⏭", "Step", "Step forward (.)") {
        commands.trigger(TransportCommand::StepForward);
    }
}

fn speed_slider(ui: &mut Ui, mut speed: usize, commands: &mut Commands) {
    const HELP: &str = "Speed, from slow motion to as fast as possible (- and +)";
    ui.spacing_mut().slider_width = 96.0;
    let slider = widgets::named(
        ui.add(Slider::new(&mut speed, 0..=SPEEDS.len() - 1).show_value(false)),
        "Speed",
    );
    if slider.on_hover_text(HELP).changed() {
        commands.trigger(TransportCommand::SetSpeed(speed));
    }
    ui.add_sized(vec2(40.0, 20.0), Label::new(SPEEDS[speed].1));
}
