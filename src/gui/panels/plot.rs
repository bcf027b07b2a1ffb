//! The agent's estimate against the tick, joined after a win by the ticks that really remained.

use egui::Ui;
use egui_plot::{Corner, Legend, Line, LineStyle, Plot, VLine};

use super::{lane_name, theme};
use crate::gui::session::Session;
use crate::model::Outcome;
use crate::scene::Ink;

/// More points than this cannot be told apart.
const MOST_POINTS: usize = 600;

pub fn show(session: &mut Session, focused: usize, ui: &mut Ui) {
    if session.lanes().iter().all(|lane| lane.chronicle.estimates.is_empty()) {
        return;
    }
    theme::section(ui, "Estimate by tick");
    let mut lines = Vec::new();
    for ((index, lane), ink) in session.lanes().iter().enumerate().zip([Ink::Sky, Ink::Orange]) {
        let estimates = &lane.chronicle.estimates;
        let points: Vec<[f64; 2]> = estimates.iter().step_by(estimates.len() / MOST_POINTS + 1).copied().collect();
        let name = if session.lanes().len() > 1 { lane_name(index) } else { "estimate" };
        lines.push(Line::new(name, points).color(theme::colour(ui, ink)).width(1.6));
    }
    let run = &session.lanes()[focused].run;
    if run.latest().outcome() == Some(Outcome::Win) && run.setup().game.seats == 1 {
        let end = run.len() as f64;
        let remained = Line::new("really remained", vec![[0.0, end], [end, 0.0]]);
        lines.push(remained.color(theme::colour(ui, Ink::Green)).style(LineStyle::dashed_dense()).width(1.6));
    }
    let cursor = VLine::new("", session.tick() as f64).color(theme::colour(ui, Ink::Muted));
    let plot = Plot::new("estimate")
        .height((ui.ctx().content_rect().height() * 0.2).min(170.0))
        .legend(Legend::default().position(Corner::RightTop).text_style(egui::TextStyle::Small))
        .include_y(0.0)
        .include_x(0.0)
        .grid_spacing(24.0..=200.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false);
    let shown = plot.show(ui, |plot| {
        lines.into_iter().for_each(|line| plot.line(line));
        plot.vline(cursor);
        plot.pointer_coordinate()
    });
    if let Some(pointer) = shown.inner.filter(|_| shown.response.clicked() || shown.response.dragged()) {
        session.pause();
        session.seek(pointer.x.round() as usize);
    }
    shown.response.on_hover_text("Click to go to a tick");
}
