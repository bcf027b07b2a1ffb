//! A chart as SVG.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::lab::chart::Series;
use crate::lab::{Chart, axis_text};
use crate::model::text::elided;
use crate::scene::{Ink, Theme};

const PLOT_WIDTH: u32 = 500;
const HEIGHT: u32 = 360;
const FONT: &str = "sans-serif";
/// The height of a line of text, and about the width of a letter.
const LINE: i32 = 20;
const LETTER: u32 = 7;
const LONGEST_NAME: usize = 64;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn file_name(chart: &Chart) -> String {
    format!("{}.svg", chart.name)
}

pub fn svg(chart: &Chart) -> String {
    let names = chart.series.iter().map(|line| line.name.chars().count());
    let letters = names.max().unwrap_or(0).clamp(28, LONGEST_NAME);
    let width = PLOT_WIDTH + 30 + LETTER * letters as u32;
    let mut lines = Vec::new();
    for note in &chart.notes {
        let letters = note.chars().collect_vec();
        let chunks = letters.chunks((width / LETTER) as usize);
        lines.extend(chunks.map(String::from_iter));
    }
    let height = HEIGHT + LINE as u32 * lines.len() as u32;
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
    let draw = || -> Drawn {
        page.fill(&WHITE)?;
        let (figure, notes) = page.split_vertically(HEIGHT);
        let (plot, legend) = figure.split_horizontally(PLOT_WIDTH);
        draw_plot(chart, &plot)?;
        draw_legend(chart, &legend)?;
        for (number, line) in (0..).zip(&lines) {
            notes.draw_text(line, &TextStyle::from((FONT, 15)), (12, number * LINE))?;
        }
        page.present()
    };
    draw().expect("memory can be written");
    // It borrows the text that it has written.
    drop(page);
    svg
}

fn colour(ink: Ink) -> RGBColor {
    let [red, green, blue] = ink.rgb(Theme::Light);
    RGBColor(red, green, blue)
}

fn draw_plot(chart: &Chart, area: &Area<'_>) -> Drawn {
    let samples = || chart.series.iter().flat_map(|series| &series.points);
    let across = chart.across.0..chart.across.1;
    let heights = samples()
        .map(|sample| sample.interval.map_or(sample.y, |(_, high)| high))
        .chain([0.0]);
    let ends = heights.minmax().into_option();
    let (bottom, top) = ends.filter(|(low, high)| low < high).unwrap_or((0.0, 1.0));
    let upwards = bottom - (top - bottom) * 0.03..top + (top - bottom) * 0.05;
    let x_labels = match chart.categories.len() {
        0 => 8,
        categories => 2 * categories,
    };
    let mut plot = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(78)
        .build_cartesian_2d(across, upwards)?;
    plot.configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 231, 237))
        .axis_style(colour(Ink::Muted))
        .x_labels(x_labels)
        .y_labels(7)
        .x_label_formatter(&|x| chart.x_text(*x))
        .y_label_formatter(&|y| axis_text(*y))
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .draw()?;
    if chart.has_diagonal {
        let end = chart.across.1.min(top);
        let style = colour(Ink::Text).stroke_width(1);
        plot.draw_series(DashedLineSeries::new([(0.0, 0.0), (end, end)], 6, 5, style))?;
    }
    for series in &chart.series {
        let ink = colour(series.ink);
        if chart.categories.is_empty() {
            let points = series.points.iter().map(|sample| (sample.x, sample.y));
            plot.draw_series(LineSeries::new(points, ink.stroke_width(2)))?;
        }
        let bars = series.points.iter().filter_map(|sample| {
            let (x, y) = (sample.x, sample.y);
            let (low, high) = sample.interval?;
            Some(ErrorBar::new_vertical(x, low, y, high, ink.mix(0.6), 6))
        });
        plot.draw_series(bars)?;
        for sample in &series.points {
            let (x, y) = plot.backend_coord(&(sample.x, sample.y));
            draw_marker(series, area, (x, y), chart.marker_radius().into())?;
        }
    }
    Ok(())
}

fn draw_marker(series: &Series, area: &Area<'_>, (x, y): (i32, i32), size: i32) -> Drawn {
    let style = colour(series.ink).filled();
    match series.marker {
        0 => area.draw(&Circle::new((x, y), size, style)),
        1 => area.draw(&Rectangle::new(
            [(x - size, y - size), (x + size, y + size)],
            style,
        )),
        _ => area.draw(&TriangleMarker::new((x, y), size + 2, style)),
    }
}

fn draw_legend(chart: &Chart, area: &Area<'_>) -> Drawn {
    let style = TextStyle::from((FONT, 15));
    for (y, series) in (1..).map(|line| line * LINE).zip(&chart.series) {
        draw_marker(series, area, (10, y), 4)?;
        area.draw_text(&elided(&series.name, LONGEST_NAME), &style, (22, y - 5))?;
    }
    if chart.has_diagonal {
        let y = (chart.series.len() as i32 + 1) * LINE;
        area.draw_text(&format!("- - {}", Chart::DIAGONAL), &style, (4, y - 5))?;
    }
    Ok(())
}
