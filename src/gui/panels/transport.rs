//! The bottom panel: play, step, speed and the timeline.

use egui::{RichText, Ui, vec2};

use super::{Studio, timeline};
use crate::gui::session::{SPEEDS, Session};

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let session = &mut studio.session;
    let play = if session.is_playing() {
        ("⏸", "Pause", "Pause (Space)")
    } else {
        ("▶", "Play", "Play (Space)")
    };
    let buttons: [(_, fn(&mut Session)); 4] = [
        (
            (
                "⟲",
                "Restart",
                "Start again with the present settings (R). This run stays under Runs.",
            ),
            Session::restart,
        ),
        (("⏮", "Step back", "Step back (,)"), Session::step_back),
        (play, Session::toggle_playing),
        (("⏭", "Step", "Step forward (.)"), Session::step_forward),
    ];
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.set_height(timeline::HEIGHT);
        for ((icon, name, help), act) in buttons {
            let button = ui
                .add(egui::Button::new(RichText::new(icon).size(16.0)).min_size(vec2(36.0, 30.0)))
                .on_hover_text(help);
            ui.ctx()
                .accesskit_node_builder(button.id, |node| node.set_label(name));
            if button.clicked() {
                act(session);
            }
        }
        let mut index = SPEEDS
            .iter()
            .position(|speed| speed.0 == session.speed)
            .unwrap_or(0);
        ui.spacing_mut().slider_width = 96.0;
        let slider = ui.add(egui::Slider::new(&mut index, 0..=SPEEDS.len() - 1).show_value(false));
        ui.ctx()
            .accesskit_node_builder(slider.id, |node| node.set_label("Speed"));
        slider.on_hover_text("Speed, from slow motion to as fast as possible (- and +)");
        session.speed = SPEEDS[index].0;
        ui.add_sized(vec2(40.0, 20.0), egui::Label::new(SPEEDS[index].1));
        timeline::show(session, ui);
    });
}
