//! Plots as data, which the report and the window draw each with its own library.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::measure::Measure;
use super::record::Record;
use super::row::Side;
use super::table::file_stem;
use super::tally::shown;
use crate::model::Objective;
use crate::model::text::{elided, grouped, one_line};
use crate::scene::Ink;

/// More lines than this cannot be told apart.
const MOST_SERIES: usize = 16;
const MOST_CATEGORIES: usize = 24;
/// How many letters fit along the x axis.
const LETTERS_ACROSS: usize = 54;
const LONGEST_IN_A_NAME: usize = 20;
const LONGEST_IN_A_KEY: usize = 260;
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// What is left out, and what the letters in its labels stand for.
    pub notes: Vec<String>,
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
struct Quantity {
    stem: &'static str,
    label: &'static str,
    value: fn(&Record) -> Option<f64>,
    interval: fn(&Record) -> Option<(f64, f64)>,
}

fn quantities(objective: Objective) -> Vec<Quantity> {
    let mut quantities = vec![Quantity {
        stem: "win-rate",
        label: "win rate (%)",
        value: |record| Some(record.win_rate() * 100.0),
        interval: |record| {
            let (low, high) = record.interval()?;
            Some((low * 100.0, high * 100.0))
        },
    }];
    quantities.extend(Measure::reported(objective).map(|measure| Quantity {
        stem: measure.stem,
        label: measure.name,
        value: measure.mean,
        interval: |_| None,
    }));
    quantities.push(Quantity {
        stem: "states",
        label: "states evaluated",
        value: |record| Some(record.states()),
        interval: |_| None,
    });
    quantities
}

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
    } else if least == 0.0 {
        0.5
    } else {
        least.abs() * 0.5
    };
    (least - margin, greatest + margin)
}

/// Parses `texts` as numbers, if a linear axis can separate them. Otherwise they are plotted as
/// categories.
fn on_a_linear_axis(texts: &IndexSet<String>) -> Option<Vec<f64>> {
    let is_moderate = |number: &f64| *number == 0.0 || (1e-30..1e30).contains(&number.abs());
    let number = |text: &String| text.parse().ok().filter(is_moderate);
    let numbers: Vec<f64> = texts.iter().map(number).collect::<Option<_>>()?;
    let sorted = numbers
        .iter()
        .copied()
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let range = sorted.last()? - sorted[0];
    let is_crowded = |pair: &[f64]| pair[1] - pair[0] < range / 150.0;
    let are_crowded = sorted.len() <= MOST_CATEGORIES && sorted.windows(2).any(is_crowded);
    let are_alike = sorted.len() > 1 && range < sorted[0].abs() / 1000.0;
    (!are_crowded && !are_alike).then_some(numbers)
}

/// A number beside an axis, to five significant digits however large or small it is.
pub fn axis_text(number: f64) -> String {
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        ..1e-4 | 1e9.. => format!("{rounded:e}"),
        1e4.. if rounded > 0.0 => grouped(rounded as u64),
        _ => rounded.to_string(),
    }
}

/// Texts that are too long for their place in a chart, each of which is shown as a letter.
#[derive(Default)]
struct Key(IndexSet<String>);

impl Key {
    fn short(&mut self, text: &str, room: usize) -> String {
        if text.chars().count() <= room {
            return text.to_owned();
        }
        let (place, _) = self.0.insert_full(text.to_owned());
        letter(place)
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let note = |(place, text): (usize, &String)| {
            format!("{}: {}", letter(place), elided(text, LONGEST_IN_A_KEY))
        };
        self.0.iter().enumerate().map(note)
    }
}

/// A to Z, and then A2 and so on.
fn letter(place: usize) -> String {
    let letter = char::from(b'A' + (place % 26) as u8);
    match place / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{}", round + 1),
    }
}

/// The points of each line, by the parts of its name: a prefix such as `depth=`, and a text.
type Lines = IndexMap<Vec<(String, String)>, Vec<Sample>>;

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
        let quantities = quantities(self.objective);
        for axis in axes {
            charts.extend(quantities.iter().map(|quantity| self.chart(axis, quantity)));
        }
        charts.push(self.estimates());
        charts.retain(|chart| chart.series.iter().any(|series| !series.points.is_empty()));
        if let Some(gap) = &self.gap {
            for chart in &mut charts {
                let note = format!("This plot is incomplete: {}.", gap.brief());
                chart.notes.insert(0, note);
            }
        }
        charts
    }

    fn chart(&self, axis: Axis, quantity: &Quantity) -> Chart {
        let x_label = match axis {
            Axis::Agent => "agent",
            Axis::Parameter(index) => &self.columns.varied[index],
        };
        let x_text = |side: &Side| match axis {
            Axis::Agent => one_line(&side.agent),
            Axis::Parameter(index) => shown(&side.values[index]),
        };
        let texts = self.sides.keys().map(x_text);
        let mut texts: IndexSet<String> = texts.filter(|text| !text.is_empty()).collect();
        let stem = format!("{}-by-{}", quantity.stem, file_stem(x_label));
        let mut chart = Chart::new(stem, x_label, quantity.label);
        let mut key = Key::default();
        let numbers = on_a_linear_axis(&texts);
        if let Some(numbers) = &numbers {
            chart.across = span(numbers.iter().copied());
        } else {
            chart.leave_out(texts.len(), MOST_CATEGORIES, "values");
            texts.truncate(MOST_CATEGORIES);
            let room = (LETTERS_ACROSS / texts.len().max(1)).saturating_sub(1);
            chart.categories = texts.iter().map(|text| key.short(text, room)).collect();
            chart.across = (-0.5, texts.len() as f64 - 0.5);
        }
        let series_name = self.series_namer(Some(axis));
        let mut lines = Lines::new();
        for (level, side, record) in self.groups() {
            let side = self.side(side);
            // A series is listed even without a point, so that it has the same colour in every
            // chart.
            let line = lines.entry(series_name(level, side)).or_default();
            if let Some(place) = texts.get_index_of(&x_text(side))
                && let Some(y) = (quantity.value)(&record)
            {
                let x = numbers.as_ref().map_or(place as f64, |xs| xs[place]);
                let interval = (quantity.interval)(&record);
                line.push(Sample { x, y, interval });
            }
        }
        chart.add_lines(lines, key);
        chart
    }

    fn estimates(&self) -> Chart {
        let sample = |&(x, y): &(f32, f32)| Sample {
            x: x.into(),
            y: y.into(),
            interval: None,
        };
        let series_name = self.series_namer(None);
        let mut lines = Lines::new();
        for (&(level, side), examples) in &self.examples {
            if !examples.estimates.is_empty() {
                let name = series_name(&self.levels[level], self.side(side));
                lines.insert(name, examples.estimates.iter().map(sample).collect());
            }
        }
        let mut chart = Chart::new("estimate".to_owned(), "ticks really remaining", "estimate");
        chart.title += ", in each first win";
        chart.has_diagonal = true;
        chart.add_lines(lines, Key::default());
        let points = chart.series.iter().flat_map(|series| &series.points);
        chart.across = span(points.map(|point| point.x).chain([0.0]));
        chart
    }

    /// Names a group by what sets it apart from the others, leaving out what is on the x axis.
    fn series_namer(&self, axis: Option<Axis>) -> impl Fn(&str, &Side) -> Vec<(String, String)> {
        let names_agent = self.has_several_agents() && axis != Some(Axis::Agent);
        move |level, side| {
            let mut parts = Vec::new();
            if names_agent {
                parts.push((String::new(), one_line(&side.agent)));
            }
            let settings = self.columns.varied.iter().zip(&side.values);
            for (index, (name, value)) in settings.enumerate() {
                if axis != Some(Axis::Parameter(index)) && !value.is_empty() {
                    parts.push((format!("{name}="), shown(value)));
                }
            }
            if self.levels.len() > 1 || parts.is_empty() {
                parts.insert(0, (String::new(), one_line(level)));
            }
            parts
        }
    }
}

impl Chart {
    /// What the legend calls the line y = x.
    pub const DIAGONAL: &str = "a perfect estimate";

    /// In pixels. A chart of estimates has a point for every tick, so its markers are smaller.
    pub fn marker_radius(&self) -> u8 {
        if self.has_diagonal { 2 } else { 4 }
    }

    fn new(name: String, x_label: &str, y_label: &str) -> Self {
        let x_label = one_line(x_label);
        Self {
            name,
            title: format!("{y_label} against {x_label}"),
            x_label,
            y_label: y_label.to_owned(),
            ..Self::default()
        }
    }

    fn leave_out(&mut self, count: usize, most: usize, things: &str) {
        if count > most {
            let note = format!("Only the first {most} of {count} {things} are shown.");
            self.notes.push(note);
        }
    }

    fn add_lines(&mut self, mut lines: Lines, mut key: Key) {
        self.leave_out(lines.len(), MOST_SERIES, "lines");
        lines.truncate(MOST_SERIES);
        let count = lines.len() as f64;
        for (index, (parts, mut points)) in lines.into_iter().enumerate() {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            // Within a category the series stand side by side, so that none hides another.
            if !self.categories.is_empty() {
                for point in &mut points {
                    point.x += ((index as f64 + 0.5) / count - 0.5) * 0.6;
                }
            }
            let mut words = parts
                .iter()
                .map(|(prefix, text)| format!("{prefix}{}", key.short(text, LONGEST_IN_A_NAME)));
            self.series.push(Series {
                name: words.join(" "),
                ink: INKS[index % INKS.len()],
                marker: index % 3,
                points,
            });
        }
        self.notes.extend(key.notes());
    }

    /// The label at `x`, which is empty between categories.
    pub fn x_text(&self, x: f64) -> String {
        let category = self
            .categories
            .get(x.round() as usize)
            .filter(|_| (x - x.round()).abs() < 1e-6 && x > -0.5);
        if self.categories.is_empty() {
            // A mark at 0 is the sum of several steps, and may be off by a rounding error.
            let is_zero = x.abs() < (self.across.1 - self.across.0) * 1e-9;
            axis_text(if is_zero { 0.0 } else { x })
        } else {
            category.cloned().unwrap_or_default()
        }
    }
}
