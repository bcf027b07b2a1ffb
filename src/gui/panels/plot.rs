//! A plot of the agent's estimate at each tick. After a win it also shows the true ticks remaining.

use bevy::prelude::Commands;
use egui::Ui;
use egui_plot::{Line, LineStyle, Plot, VLine};

use crate::gui::playback::{Playback, TransportCommand};
use crate::gui::widgets::{self, plot, theme};
use crate::model::Outcome;
use crate::model::text::brief;
use crate::scene::Ink;

/// More points than this cannot be told apart.
const MOST_POINTS: usize = 600;
const INKS: [Ink; 4] = [Ink::Sky, Ink::Orange, Ink::Pink, Ink::Yellow];

pub fn ui(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    if playback
        .sides()
        .all(|side| side.highlights.estimates.is_empty())
    {
        return;
    }
    widgets::section(ui, "Its estimate as the game goes on");
    let mut lines = Vec::new();
    let mut entries = Vec::new();
    for (side, ink) in playback.sides().zip(INKS) {
        let estimates = &side.highlights.estimates;
        let stride = estimates.len() / MOST_POINTS + 1;
        let points: Vec<[f64; 2]> = estimates.iter().step_by(stride).copied().collect();
        let name = side.name.unwrap_or("estimate");
        entries.push(("──", name, ink));
        lines.push(Line::new(name, points).color(theme::colour(ui, ink)));
    }
    let run = playback.focused().run();
    if run.latest().outcome() == Some(Outcome::Win) && run.setup().game.seats == 1 {
        let end = run.len() as f64;
        let remained = Line::new("really remained", vec![[0.0, end], [end, 0.0]])
            .color(theme::colour(ui, Ink::Green))
            .style(LineStyle::dashed_dense());
        entries.push(("- -", "really remained", Ink::Green));
        lines.push(remained);
    }
    plot::legend(ui, entries);
    let cursor = VLine::new("", playback.tick() as f64).color(theme::colour(ui, Ink::Muted));
    let figure = plot::fixed(Plot::new("estimate"), brief)
        .height((ui.ctx().content_rect().height() * 0.2).min(170.0))
        .include_x(0.0)
        .include_x(10.0);
    let shown = figure.show(ui, |plot| {
        for line in lines {
            plot.line(line.width(1.6));
        }
        plot.vline(cursor);
    });
    if let Some(pointer) = widgets::pointer_on(&shown.response)
        && (shown.response.clicked() || shown.response.dragged())
    {
        let tick = shown.transform.value_from_position(pointer).x.round();
        commands.trigger(TransportCommand::Seek(tick as usize));
    }
    shown.response.on_hover_text("Click to go to a tick");
}
