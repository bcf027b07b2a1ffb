//! What stands beside a board: why this move, the frontier or the tree. Lengths are in text heights.

use itertools::Itertools;

use super::lettering::{LEADING, wrap};
use super::playback::Playback;
use crate::model::text::{brief, grouped, shortened, shortened_pair};
use crate::run::Inspection;
use crate::scene::{Face, Ink, Mark, Point};
use crate::search::record::ROOT;
use crate::search::views::{FrontierTable, Panel, TreeDrawing};

/// A frontier or a tree is shown as far as there is room, and this is the least that is of use.
const LINES_OF_A_SEARCH: usize = 14;

/// A table's lines are in the monospace face, so that its columns are straight.
type Line = (String, Ink, Face);

fn inked(lines: Vec<String>, ink: Ink) -> Vec<Line> {
    Vec::from_iter(
        lines
            .into_iter()
            .map(|line| (line, ink, Face::Proportional)),
    )
}

pub fn lines_wanted(playback: &Playback, panel: Option<Panel>, measure: f32) -> usize {
    match panel {
        None => 0,
        Some(Panel::Why) => why(playback, measure).len(),
        Some(Panel::Search) => LINES_OF_A_SEARCH,
    }
}

/// The panel in `room`, with its top left corner at the origin.
pub fn marks(playback: &Playback, panel: Option<Panel>, room: Point) -> Vec<Mark> {
    let fitting = (room.y / LEADING) as usize;
    let lines = match (panel, &playback.inspection) {
        (Some(Panel::Why), _) => why(playback, room.x),
        (Some(Panel::Search), Some(inspection)) if inspection.record.style.order.is_some() => {
            frontier(inspection, room.x, fitting)
        }
        (Some(Panel::Search), Some(inspection)) => {
            return TreeDrawing::new(&inspection.record, inspection.at(), None, room).marks;
        }
        _ => Vec::new(),
    };
    let mut marks = Vec::new();
    for (index, (text, ink, face)) in lines.into_iter().take(fitting).enumerate() {
        let x = face.width(&text) / 2.0;
        let y = (index as f32 + 0.5) * LEADING;
        marks.push(Mark {
            face,
            ..Mark::text(text, Point::new(x, y), 1.0, ink)
        });
    }
    marks
}

fn frontier(inspection: &Inspection, measure: f32, fitting: usize) -> Vec<Line> {
    /// The letters that a cell's name needs, as in `(12, 10) ←`.
    const NAME_WIDTH: usize = 10;
    // The table's order is the answer to a question about the next node.
    if let Some(exercise) = &inspection.focus.exercise {
        let choices = exercise.choices(&inspection.record).into_iter();
        let lines =
            choices.flat_map(|choice| [vec![String::new()], wrap(&choice, measure)].concat());
        return inked(lines.collect(), Ink::Text);
    }
    let lines_a_row = 1 + usize::from(inspection.record.detail(ROOT).is_some());
    let most_rows = fitting.saturating_sub(4) / lines_a_row;
    let Some(table) = FrontierTable::new(&inspection.record, inspection.at(), most_rows) else {
        return Vec::new();
    };
    let letters = (measure / Mark::text_width(" ", 1.0)) as usize;
    let digits = (letters.saturating_sub(NAME_WIDTH) / 3).clamp(3, 7) - 1;
    let room = letters.saturating_sub(3 * (digits + 1));
    let line = |cells: &[&str]| {
        let numbers = cells[1..]
            .iter()
            .map(|cell| format!(" {cell:>digits$}"))
            .join("");
        format!("{:room$}{numbers}", shortened(cells[0], room))
    };
    let mut lines = inked(wrap(&table.summary, measure), Ink::Text);
    lines.push((line(&table.header), Ink::Muted, Face::Monospace));
    for (index, (_, cells)) in table.rows.iter().enumerate() {
        let ink = if index == 0 { Ink::Orange } else { Ink::Text };
        lines.push((
            line(&cells.iter().map(String::as_str).collect_vec()),
            ink,
            Face::Monospace,
        ));
        if let Some(detail) = table.details.get(index) {
            lines.push((
                shortened(&format!("  {detail}"), letters),
                Ink::Muted,
                Face::Monospace,
            ));
        }
    }
    if table.rest > 0 {
        let rest = grouped(table.rest as u64);
        lines.push((format!("and {rest} more"), Ink::Muted, Face::Proportional));
    }
    lines
}

/// Why the next move is made: each action's value, the formula's terms and the agent's notes.
fn why(playback: &Playback, measure: f32) -> Vec<Line> {
    let Some(chosen) = playback.chosen else {
        return Vec::new();
    };
    let game = &playback.run.setup().game;
    let trace = &playback.trace;
    let blank = || (String::new(), Ink::Text, Face::Proportional);
    let heading = format!("Why this move: {}", game.action_name(chosen));
    let mut lines = inked(wrap(&heading, measure), Ink::Text);
    if !trace.values.is_empty() {
        lines.extend(inked(wrap(&trace.values_caption, measure), Ink::Muted));
        lines.push(blank());
    }
    for entry in &trace.values {
        let (sign, ink) = if entry.action == chosen {
            ('▶', Ink::Green)
        } else {
            (' ', Ink::Text)
        };
        let name = format!("{sign} {}", game.action_name(entry.action));
        let figure = entry.figure();
        if Mark::text_width(&format!("{name} {figure}"), 1.0) <= measure {
            lines.push((table_row(&name, &figure, measure), ink, Face::Monospace));
        } else {
            lines.push((table_row(&name, "", measure), ink, Face::Monospace));
            lines.push((table_row("", &figure, measure), ink, Face::Monospace));
        }
    }
    if !trace.terms.is_empty() {
        lines.push(blank());
    }
    for (term, value) in &trace.terms {
        lines.push((
            table_row(term, &brief(*value), measure),
            Ink::Muted,
            Face::Monospace,
        ));
    }
    for note in &trace.notes {
        lines.push(blank());
        lines.extend(inked(wrap(note, measure), Ink::Text));
    }
    for finding in &trace.findings {
        lines.push(blank());
        lines.extend(inked(wrap(&finding.to_string(), measure), Ink::Orange));
    }
    lines
}

/// `name` at the left and `figure` at the right, either cut short where they would meet.
fn table_row(name: &str, figure: &str, measure: f32) -> String {
    let letters = (measure / Mark::text_width(" ", 1.0)) as usize;
    let [name, figure] = shortened_pair([name, figure], letters.saturating_sub(1), letters / 2);
    let room = letters.saturating_sub(figure.chars().count() + 1);
    format!("{name:room$} {figure}")
}
