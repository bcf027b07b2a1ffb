//! Plots as data, which the report and the window draw each with its own library.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::row::Side;
use super::statistics::Record;
use crate::model::text::{elided, one_line};
use crate::scene::Ink;

/// More lines than this cannot be told apart.
const MOST_SERIES: usize = 16;
const LONGEST_CATEGORY: usize = 60;
const INKS: [Ink; 8] = [
    Ink::Blue,
    Ink::Orange,
    Ink::Green,
    Ink::Pink,
    Ink::Sky,
    Ink::Red,
    Ink::Yellow,
    Ink::Muted,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The stem of its file.
    pub name: String,
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// The names at x = 0, 1 and so on, where x is no number. Their points are not joined.
    pub categories: Vec<String>,
    /// The least and greatest x to show. Every value tried is among them, also where it gave no
    /// point.
    pub across: (f64, f64),
    pub series: Vec<Series>,
    /// Whether to draw y = x, on which a perfect estimate would lie.
    pub has_diagonal: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub ink: Ink,
    /// Which of three marker shapes it has, so that colour is not all that tells it apart.
    pub marker: usize,
    /// In order of x.
    pub points: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub x: f64,
    pub y: f64,
    pub interval: Option<(f64, f64)>,
}

/// A figure to plot.
struct Measure {
    stem: &'static str,
    label: &'static str,
    value: fn(&Record) -> Option<f64>,
    interval: fn(&Record) -> Option<(f64, f64)>,
}

const MEASURES: [Measure; 3] = [
    Measure {
        stem: "win-rate",
        label: "win rate (%)",
        value: |record| Some(record.win_rate() * 100.0),
        interval: |record| {
            record
                .interval()
                .map(|(low, high)| (low * 100.0, high * 100.0))
        },
    },
    Measure {
        stem: "ticks",
        label: "ticks of wins",
        value: Record::ticks_of_wins,
        interval: |_| None,
    },
    Measure {
        stem: "states",
        label: "states evaluated",
        value: |record| Some(record.states()),
        interval: |_| None,
    },
];

/// What a chart has along its x axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Agent,
    /// A varied parameter, by its place among them.
    Parameter(usize),
}

/// The range of `values` with a margin, which is never empty.
fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (least, greatest) = values.minmax().into_option().unwrap_or((0.0, 1.0));
    let margin = if greatest > least {
        (greatest - least) * 0.04
    } else {
        least.abs().max(1.0) * 0.5
    };
    (least - margin, greatest + margin)
}

impl Tally {
    /// Each figure against each varied parameter, or against the agent if none is varied.
    pub fn charts(&self) -> Vec<Chart> {
        let mut axes = (0..self.columns.varied.len())
            .map(Axis::Parameter)
            .collect_vec();
        if axes.is_empty() {
            axes.push(Axis::Agent);
        }
        let mut charts = Vec::new();
        for axis in axes {
            charts.extend(MEASURES.iter().map(|measure| self.chart(axis, measure)));
        }
        charts.push(self.estimates());
        charts.retain(|chart| chart.series.iter().any(|series| !series.points.is_empty()));
        charts
    }

    fn chart(&self, axis: Axis, measure: &Measure) -> Chart {
        let x_label = match axis {
            Axis::Agent => "agent",
            Axis::Parameter(index) => &self.columns.varied[index],
        };
        let x_text = |side: &Side| match axis {
            Axis::Agent => side.agent.clone(),
            Axis::Parameter(index) => side.values[index].clone(),
        };
        let texts: IndexSet<String> = self
            .sides
            .keys()
            .map(x_text)
            .filter(|text| !text.is_empty())
            .collect();
        let series_name = self.series_namer(Some(axis));
        let number = |text: &String| text.parse().ok().filter(|number: &f64| number.is_finite());
        let is_numeric = texts.iter().all(|text| number(text).is_some());
        let mut lines: IndexMap<String, Vec<Sample>> = IndexMap::new();
        for ((level, side), group) in &self.groups {
            let text = x_text(side);
            let x = if is_numeric {
                number(&text)
            } else {
                texts.get_index_of(&text).map(|place| place as f64)
            };
            // A series is listed even without a point, so that it has the same colour in every
            // chart.
            let line = lines.entry(series_name(level, side)).or_default();
            if let Some(x) = x
                && let Some(y) = (measure.value)(&group.record)
            {
                let interval = (measure.interval)(&group.record);
                line.push(Sample { x, y, interval });
            }
        }
        let categories = if is_numeric {
            Vec::new()
        } else {
            texts
                .iter()
                .map(|text| elided(&one_line(text), LONGEST_CATEGORY))
                .collect()
        };
        let stem = format!(
            "{}-by-{}",
            measure.stem,
            x_label.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
        );
        let across = if is_numeric {
            span(texts.iter().filter_map(number))
        } else {
            (-0.5, texts.len() as f64 - 0.5)
        };
        Chart {
            across,
            ..Chart::new(stem, x_label, measure.label, categories, lines)
        }
    }

    fn estimates(&self) -> Chart {
        let sample = |&(x, y): &(f32, f32)| Sample {
            x: x.into(),
            y: y.into(),
            interval: None,
        };
        let groups = self
            .groups
            .iter()
            .filter(|(_, group)| !group.estimates.is_empty());
        let series_name = self.series_namer(None);
        let lines = groups.map(|((level, side), group)| {
            (
                series_name(level, side),
                group.estimates.iter().map(sample).collect(),
            )
        });
        let chart = Chart::new(
            "estimate".to_owned(),
            "ticks really remaining",
            "estimate",
            Vec::new(),
            lines.collect(),
        );
        Chart {
            has_diagonal: true,
            title: chart.title + ", in each first win",
            ..chart
        }
    }

    /// Names a group by what sets it apart from the others, leaving out what is on the x axis.
    fn series_namer(&self, axis: Option<Axis>) -> impl Fn(&str, &Side) -> String {
        let has_levels = !self.groups.keys().map(|(level, _)| level).all_equal();
        let has_agents = !self.sides.keys().map(|side| &side.agent).all_equal();
        move |level, side| {
            let mut parts = Vec::new();
            if has_levels {
                parts.push(level.to_owned());
            }
            if has_agents && axis != Some(Axis::Agent) {
                parts.push(side.agent.clone());
            }
            let settings = self.columns.varied.iter().zip(&side.values);
            for (index, (name, value)) in settings.enumerate() {
                if axis != Some(Axis::Parameter(index)) && !value.is_empty() {
                    parts.push(format!("{name}={value}"));
                }
            }
            let name = parts.join(" ");
            one_line(if name.is_empty() { level } else { &name })
        }
    }
}

impl Chart {
    fn new(
        name: String,
        x_label: &str,
        y_label: &'static str,
        categories: Vec<String>,
        lines: IndexMap<String, Vec<Sample>>,
    ) -> Self {
        let count = lines.len().min(MOST_SERIES);
        let cut = if lines.len() > count {
            format!(" ({count} of {} lines)", lines.len())
        } else {
            String::new()
        };
        let mut series = Vec::new();
        for (index, (name, mut points)) in lines.into_iter().take(count).enumerate() {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            // Within a category the series stand side by side, so that none hides another.
            let shift = if categories.is_empty() {
                0.0
            } else {
                ((index as f64 + 0.5) / count as f64 - 0.5) * 0.6
            };
            for point in &mut points {
                point.x += shift;
            }
            series.push(Series {
                name,
                ink: INKS[index % INKS.len()],
                marker: index % 3,
                points,
            });
        }
        let points = series.iter().flat_map(|series| &series.points);
        let across = span(points.map(|point| point.x));
        let x_label = one_line(x_label);
        Self {
            name,
            title: format!("{y_label} against {x_label}{cut}"),
            x_label,
            y_label: y_label.to_owned(),
            categories,
            across,
            series,
            has_diagonal: false,
        }
    }

    /// The label at `x`, which is empty between categories.
    pub fn x_text(&self, x: f64) -> String {
        let category = self
            .categories
            .get(x.round() as usize)
            .filter(|_| (x - x.round()).abs() < 1e-6 && x > -0.5);
        if self.categories.is_empty() {
            crate::model::text::brief(x)
        } else {
            category.cloned().unwrap_or_default()
        }
    }
}
