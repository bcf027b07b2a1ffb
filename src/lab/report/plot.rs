//! A chart as SVG.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::lab::Chart;
use crate::lab::chart::Series;
use crate::model::text::{elided, grouped};
use crate::scene::{Ink, Theme};

const PLOT_WIDTH: u32 = 500;
const LEGEND_WIDTH: u32 = 230;
const HEIGHT: u32 = 360;
const FONT: &str = "sans-serif";

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn svg(chart: &Chart) -> String {
    let mut svg = String::new();
    let page =
        SVGBackend::with_string(&mut svg, (PLOT_WIDTH + LEGEND_WIDTH, HEIGHT)).into_drawing_area();
    let (plot, legend) = page.split_horizontally(PLOT_WIDTH);
    let draw = || -> Drawn {
        page.fill(&WHITE)?;
        draw_plot(chart, &plot)?;
        draw_legend(chart, &legend)?;
        page.present()
    };
    draw().expect("memory can be written");
    // These borrow the text that they have written.
    drop((plot, legend, page));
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
        .chain([0.0, 1.0]);
    let (bottom, top) = heights.minmax().into_option().unwrap_or((0.0, 1.0));
    let mut plot = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(78)
        .build_cartesian_2d(
            across,
            bottom - (top - bottom) * 0.03..top + (top - bottom) * 0.05,
        )?;
    let letters = 56 / chart.categories.len().max(1);
    plot.configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 231, 237))
        .axis_style(colour(Ink::Muted))
        .x_labels(if chart.categories.is_empty() {
            8
        } else {
            chart.categories.len() * 2
        })
        .y_labels(7)
        .x_label_formatter(&|x| elided(&chart.x_text(*x), letters.max(3)))
        .y_label_formatter(&|y| {
            if *y >= 1000.0 {
                grouped(*y as u64)
            } else {
                crate::model::text::brief(*y)
            }
        })
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .draw()?;
    if chart.has_diagonal {
        let end = chart.across.1.min(top);
        plot.draw_series(DashedLineSeries::new(
            [(0.0, 0.0), (end, end)],
            6,
            5,
            colour(Ink::Text).stroke_width(1),
        ))?;
    }
    for series in &chart.series {
        let ink = colour(series.ink);
        if chart.categories.is_empty() {
            plot.draw_series(LineSeries::new(
                series.points.iter().map(|sample| (sample.x, sample.y)),
                ink.stroke_width(2),
            ))?;
        }
        let bars = series
            .points
            .iter()
            .filter_map(|sample| Some((sample, sample.interval?)));
        plot.draw_series(bars.map(|(sample, (low, high))| {
            ErrorBar::new_vertical(sample.x, low, sample.y, high, ink.mix(0.6), 6)
        }))?;
        for sample in &series.points {
            let (x, y) = plot.backend_coord(&(sample.x, sample.y));
            draw_marker(series, area, (x, y), if chart.has_diagonal { 2 } else { 4 })?;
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
    const LINE: i32 = 20;
    const LETTERS: usize = 32;
    let style = TextStyle::from((FONT, 15));
    for (y, series) in (1..).map(|line| line * LINE).zip(&chart.series) {
        draw_marker(series, area, (10, y), 4)?;
        area.draw_text(&elided(&series.name, LETTERS), &style, (22, y - 5))?;
    }
    if chart.has_diagonal {
        area.draw_text(
            "- - a perfect estimate",
            &style,
            (4, (chart.series.len() as i32 + 1) * LINE - 5),
        )?;
    }
    Ok(())
}
