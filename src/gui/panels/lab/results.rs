//! A sweep's tables and plots.

use std::time::{Duration, Instant};

use egui::{Align, Layout, RichText, Sense, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, Plot, Points};

use super::super::{plot, theme};
use crate::lab::{Chart, Sweep, Table};
use crate::model::text::shortened;
use crate::scene::Ink;

const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(250);
/// A longer table is for the report.
const MOST_LINES: usize = 300;
const PLOT_SIZE: egui::Vec2 = egui::vec2(440.0, 190.0);

#[derive(Default)]
pub struct Results {
    tables: Vec<Table>,
    charts: Vec<Chart>,
    games_shown: u64,
    updated: Option<Instant>,
    /// The line of the summary whose games are listed.
    selected: Option<usize>,
}

impl Results {
    /// Gives the index of a game that the user wants to watch.
    pub fn show(&mut self, sweep: &Sweep, is_running: bool, ui: &mut Ui) -> Option<u64> {
        let tally = sweep.tally();
        let is_due = !is_running
            || self
                .updated
                .is_none_or(|updated| updated.elapsed() > TIME_BETWEEN_UPDATES);
        if is_due && tally.games_seen != self.games_shown {
            (self.tables, self.charts) = (tally.tables(), tally.charts());
            (self.games_shown, self.updated) = (tally.games_seen, Some(Instant::now()));
        }
        let selected = self
            .selected
            .and_then(|line| tally.groups.get_index(line))
            .map(|(_, group)| group.clone());
        drop(tally);

        let mut opened = None;
        if let Some(group) = selected {
            egui::Panel::right("games")
                .exact_size(150.0)
                .resizable(false)
                .show(ui, |ui| {
                    theme::section(ui, "Watch a game");
                    egui::ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| {
                            for (index, seed, fortune) in &group.games {
                                if theme::button(
                                    ui,
                                    &format!("seed {seed}: {}", fortune.name()),
                                    "Open this game on the timeline",
                                ) {
                                    opened = Some(*index);
                                }
                            }
                        });
                });
        }
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                for (index, table) in self.tables.iter().enumerate() {
                    theme::section(ui, &table.title);
                    let Some(line) = show_table(table, (index == 0).then_some(self.selected), ui)
                    else {
                        continue;
                    };
                    self.selected = Some(line);
                    // With one game to a line there is nothing to choose from.
                    let tally = sweep.tally();
                    let only = Some(&tally.groups[line])
                        .filter(|group| group.games.len() == 1 || !group.record.is_seeded);
                    opened = only.map(|group| group.games[0].0);
                }
                let columns = ((ui.available_width() / PLOT_SIZE.x) as usize).max(1);
                for charts in self.charts.chunks(columns) {
                    ui.columns(columns, |cells| {
                        charts
                            .iter()
                            .zip(cells)
                            .for_each(|(chart, ui)| show_chart(chart, ui))
                    });
                }
            });
        opened
    }
}

/// With a `selection`, lines can be clicked, and this gives the one that was.
pub fn show_table(table: &Table, selection: Option<Option<usize>>, ui: &mut Ui) -> Option<usize> {
    let mut clicked = None;
    let cells = |ui: &mut Ui, line: &[String], style: fn(RichText) -> RichText| {
        let mut covered = egui::Rect::NOTHING;
        for (column, cell) in line.iter().enumerate() {
            let layout = if column < table.text_columns {
                Layout::left_to_right
            } else {
                Layout::right_to_left
            }(Align::Center);
            covered |= ui
                .with_layout(layout, |ui| {
                    ui.label(style(RichText::new(shortened(cell, 40))))
                })
                .inner
                .rect;
        }
        ui.end_row();
        covered
    };
    egui::ScrollArea::horizontal()
        .id_salt(&table.name)
        .show(ui, |ui| {
            egui::Grid::new(&table.name)
                .striped(true)
                .spacing([16.0, 2.0])
                .min_col_width(20.0)
                .show(ui, |ui| {
                    cells(ui, &table.header, RichText::weak);
                    for (index, line) in table.rows.iter().take(MOST_LINES).enumerate() {
                        let rect = cells(ui, line, |text| text).expand2(egui::vec2(0.0, 2.0));
                        let Some(selected) = selection else { continue };
                        let response = ui
                            .interact(rect, ui.id().with(index), Sense::click())
                            .on_hover_text("Click to watch its games");
                        theme::name(&response, &format!("Line {}", index + 1));
                        if response.hovered() || selected == Some(index) {
                            ui.painter()
                                .rect_filled(rect, 2.0, theme::wash(ui, Ink::Sky, 0.2));
                        }
                        clicked = clicked.or(response.clicked().then_some(index));
                    }
                });
        });
    if table.rows.len() > MOST_LINES {
        theme::aside(
            ui,
            &format!(
                "These are the first {MOST_LINES} lines. The report has all {}.",
                table.rows.len()
            ),
        );
    }
    table.notes.iter().for_each(|note| theme::aside(ui, note));
    clicked
}

fn show_chart(chart: &Chart, ui: &mut Ui) {
    theme::section(ui, &chart.title);
    let inks: Vec<_> = chart
        .series
        .iter()
        .map(|series| theme::colour(ui, series.ink))
        .collect();
    let muted = theme::colour(ui, Ink::Muted);
    let entries = chart.series.iter().map(|series| {
        (
            ["●", "■", "▲"][series.marker],
            series.name.as_str(),
            series.ink,
        )
    });
    plot::legend(
        ui,
        entries.chain(
            chart
                .has_diagonal
                .then_some(("- -", "a perfect estimate", Ink::Muted)),
        ),
    );
    let figure = plot::fixed(Plot::new(&chart.name), |x| shortened(&chart.x_text(x), 12))
        .height(PLOT_SIZE.y);
    figure
        .include_x(chart.across.0)
        .include_x(chart.across.1)
        .show(ui, |plot| {
            for (series, &ink) in chart.series.iter().zip(&inks) {
                let name = shortened(&series.name, 40);
                let points: Vec<[f64; 2]> = series
                    .points
                    .iter()
                    .map(|sample| [sample.x, sample.y])
                    .collect();
                if chart.categories.is_empty() {
                    plot.line(Line::new(&name, points.clone()).color(ink).width(1.6));
                }
                for (x, (low, high)) in series
                    .points
                    .iter()
                    .filter_map(|sample| Some((sample.x, sample.interval?)))
                {
                    plot.line(
                        Line::new("", vec![[x, low], [x, high]]).color(ink.gamma_multiply(0.6)),
                    );
                }
                let shape =
                    [MarkerShape::Circle, MarkerShape::Square, MarkerShape::Up][series.marker];
                plot.points(
                    Points::new(name, points)
                        .color(ink)
                        .shape(shape)
                        .radius(if chart.has_diagonal { 2.0 } else { 4.0 }),
                );
            }
            if chart.has_diagonal {
                let end = chart
                    .series
                    .iter()
                    .flat_map(|series| &series.points)
                    .map(|sample| sample.x)
                    .fold(0.0, f64::max);
                plot.line(
                    Line::new("a perfect estimate", vec![[0.0, 0.0], [end, end]])
                        .color(muted)
                        .style(LineStyle::dashed_dense()),
                );
            }
        });
}
