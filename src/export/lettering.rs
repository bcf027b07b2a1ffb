//! The words around a board, broken into lines. Lengths are in text heights.

use super::playback::Playback;
use crate::model::text::{brief, shortened};
use crate::scene::{Ink, Mark, Overlay, Point};

pub type Line = (String, Ink);

/// Who plays, and the figures.
pub fn caption(playback: &Playback, measure: f32) -> Vec<Line> {
    const MOST_LINES: usize = 4;
    let mut players = wrap(&playback.run.caption(playback.position.tick()), measure);
    if players.len() > MOST_LINES {
        players.truncate(MOST_LINES);
        players[MOST_LINES - 1].push('…');
    }
    let figures = playback.run.figures(&playback.position);
    let figures = join_in_lines(figures.iter().map(String::as_str), " · ", measure);
    [inked(players, Ink::Text), inked(figures, Ink::Muted)].concat()
}

/// Why the next move is made: each action's value, the formula's terms and the agent's notes.
pub fn why(playback: &Playback, measure: f32) -> Vec<Line> {
    let Some(chosen) = playback.chosen else {
        return Vec::new();
    };
    let game = &playback.run.setup().game;
    let trace = &playback.trace;
    let blank = || (String::new(), Ink::Text);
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
        let figure = entry.label.clone().or(entry.value.map(brief));
        lines.push((table_row(&name, &figure.unwrap_or_default(), measure), ink));
    }
    if !trace.terms.is_empty() {
        lines.push(blank());
    }
    for (term, value) in &trace.terms {
        lines.push((table_row(term, &brief(*value), measure), Ink::Muted));
    }
    for note in &trace.notes {
        lines.push(blank());
        lines.extend(inked(wrap(note, measure), Ink::Text));
    }
    lines
}

/// `name` at the left and `figure` at the right, either cut short where they would meet.
fn table_row(name: &str, figure: &str, measure: f32) -> String {
    let letters = (measure / Mark::text_width(" ", 1.0)) as usize;
    let figure = shortened(figure, letters * 3 / 5);
    let room = letters.saturating_sub(figure.chars().count() + 1);
    format!("{:room$} {figure}", shortened(name, room))
}

fn inked(lines: Vec<String>, ink: Ink) -> Vec<Line> {
    lines.into_iter().map(|line| (line, ink)).collect()
}

pub fn wrap(text: &str, measure: f32) -> Vec<String> {
    join_in_lines(text.split(' '), " ", measure)
}

fn join_in_lines<'a>(
    words: impl Iterator<Item = &'a str>,
    space: &str,
    measure: f32,
) -> Vec<String> {
    let width = |word: &&str| Mark::text_width(word, 1.0) + Mark::text_width(space, 1.0);
    let rows = fill_rows(words, measure, width);
    rows.iter()
        .map(|row| row.join(space).trim().to_owned())
        .collect()
}

pub fn legend(overlays: &[Overlay], measure: f32) -> Vec<Vec<&Overlay>> {
    fill_rows(overlays.iter(), measure, |overlay| entry_width(overlay))
}

fn fill_rows<T>(
    items: impl Iterator<Item = T>,
    measure: f32,
    width: impl Fn(&T) -> f32,
) -> Vec<Vec<T>> {
    let mut rows: Vec<Vec<T>> = Vec::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.iter().map(&width).sum::<f32>() + width(&item) <= measure => {
                row.push(item)
            }
            _ => rows.push(vec![item]),
        }
    }
    rows
}

const LEGEND_TEXT: f32 = 0.9;
const SWATCH: f32 = 1.3;
const ENTRY_GAP: f32 = 1.0;

fn entry_width(overlay: &Overlay) -> f32 {
    SWATCH + Mark::text_width(&overlay.title(), LEGEND_TEXT) + ENTRY_GAP
}

pub fn legend_row(row: &[&Overlay], centre: Point) -> Vec<Mark> {
    let width: f32 = row.iter().map(|overlay| entry_width(overlay)).sum();
    let mut left = centre.x - (width - ENTRY_GAP) / 2.0;
    let mut marks = Vec::new();
    for overlay in row {
        let middle = left + SWATCH + Mark::text_width(&overlay.title(), LEGEND_TEXT) / 2.0;
        let swatch_centre = Point::new(left + 0.5, centre.y);
        let title_centre = Point::new(middle, centre.y);
        marks.push(overlay.glyph.mark(swatch_centre, overlay.ink));
        marks.push(Mark::text(
            overlay.title(),
            title_centre,
            LEGEND_TEXT,
            Ink::Text,
        ));
        left += entry_width(overlay);
    }
    marks
}
