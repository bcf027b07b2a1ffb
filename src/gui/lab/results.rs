//! A sweep's tables and plots.

use egui::{Color32, Panel, ScrollArea, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, Plot, PlotUi, Points};
use itertools::Itertools;

use crate::ecs::tasks::SweepResults;
use crate::gui::widgets::{self, plot, theme};
use crate::lab::Chart;
use crate::model::text::shortened;
use crate::scene::Ink;

const PLOT_SIZE: egui::Vec2 = egui::vec2(440.0, 190.0);
const MARKERS: [(&str, MarkerShape); 3] = [
    ("●", MarkerShape::Circle),
    ("■", MarkerShape::Square),
    ("▲", MarkerShape::Up),
];

#[derive(Default)]
pub struct Results {
    pub latest: SweepResults,
    /// The line of the summary whose games are listed.
    selected: Option<usize>,
}

impl Results {
    /// Returns the index of a game that the user wants to watch.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<u64> {
        let mut wanted = self.games_ui(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for finding in &self.latest.findings {
                ui.label(finding);
            }
            for (index, table) in self.latest.tables.iter().enumerate() {
                widgets::section(ui, &table.title);
                let selection = (index == 0).then_some(self.selected);
                let Some(clicked) = widgets::table(ui, table, selection) else {
                    continue;
                };
                self.selected = Some(clicked);
                // With one game to a line there is nothing to choose from.
                let line = &self.latest.lines[clicked];
                if line.is_one_game {
                    wanted = Some(line.games[0].0);
                }
            }
            let columns = ((ui.available_width() / PLOT_SIZE.x) as usize).max(1);
            for charts in self.latest.charts.chunks(columns) {
                ui.columns(columns, |cells| {
                    for (ui, chart) in cells.iter_mut().zip(charts) {
                        chart_ui(ui, chart);
                    }
                });
            }
        });
        wanted
    }

    fn games_ui(&self, ui: &mut Ui) -> Option<u64> {
        let line = self.latest.lines.get(self.selected?)?;
        let mut wanted = None;
        let panel = Panel::right("games").exact_size(150.0).resizable(false);
        panel.show(ui, |ui| {
            widgets::section(ui, "Watch a game");
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (index, label) in &line.games {
                    if widgets::button(ui, label, "Open this game on the timeline") {
                        wanted = Some(*index);
                    }
                }
            });
        });
        wanted
    }
}

fn chart_ui(ui: &mut Ui, chart: &Chart) {
    widgets::section(ui, &chart.title);
    let mut entries = Vec::new();
    let mut colours = Vec::new();
    for series in &chart.series {
        entries.push((MARKERS[series.marker].0, series.name.as_str(), series.ink));
        colours.push(theme::colour(ui, series.ink));
    }
    if chart.has_diagonal {
        entries.push(("- -", Chart::DIAGONAL, Ink::Muted));
    }
    plot::legend(ui, entries);
    let muted = theme::colour(ui, Ink::Muted);
    let figure = plot::fixed(Plot::new(&chart.name), |x| chart.x_text(x))
        .height(PLOT_SIZE.y)
        .include_x(chart.across.0)
        .include_x(chart.across.1);
    figure.show(ui, |plot| {
        draw_series(plot, chart, &colours);
        if chart.has_diagonal {
            let end = chart.across.1;
            let diagonal = Line::new(Chart::DIAGONAL, vec![[0.0, 0.0], [end, end]]);
            plot.line(diagonal.color(muted).style(LineStyle::dashed_dense()));
        }
    });
    for note in &chart.notes {
        widgets::aside(ui, note);
    }
}

fn draw_series(plot: &mut PlotUi<'_>, chart: &Chart, colours: &[Color32]) {
    let radius = f32::from(chart.marker_radius());
    for (series, &colour) in chart.series.iter().zip(colours) {
        let name = shortened(&series.name, 40);
        let points = series
            .points
            .iter()
            .map(|sample| [sample.x, sample.y])
            .collect_vec();
        if chart.categories.is_empty() {
            plot.line(Line::new(&name, points.clone()).color(colour).width(1.6));
        }
        for sample in &series.points {
            if let Some((low, high)) = sample.interval {
                let interval = Line::new("", vec![[sample.x, low], [sample.x, high]]);
                plot.line(interval.color(colour.gamma_multiply(0.6)));
            }
        }
        let markers = Points::new(name, points).shape(MARKERS[series.marker].1);
        plot.points(markers.color(colour).radius(radius));
    }
}
