//! The words around a board, broken into lines. Lengths are in text heights.

use itertools::Itertools;

use super::playback::Playback;
use crate::run::Inspection;
use crate::scene::{Ink, Mark};

/// The distance between lines.
pub const LEADING: f32 = 1.45;

pub type Line = (String, Ink);

pub fn players(playback: &Playback, measure: f32) -> Vec<Line> {
    let compared = playback.compared.iter().collect_vec();
    let tick = playback.position.tick();
    at_most(4, &playback.run.caption_among(&compared, tick), measure)
}

pub fn figures(playback: &Playback, measure: f32) -> Vec<Line> {
    let figures = playback.run.figures(
        &playback.position,
        playback.decision_states,
        playback.inspection.as_ref(),
    );
    let lines = join_in_lines(figures.iter().map(String::as_str), " · ", measure);
    inked(lines, Ink::Muted)
}

/// What the search did in the step being shown.
pub fn step(playback: &Playback, measure: f32, most_lines: usize) -> Vec<Line> {
    let caption = playback.inspection.as_ref().and_then(Inspection::caption);
    at_most(most_lines, &caption.unwrap_or_default(), measure)
}

/// `text` in no more than `count` lines.
fn at_most(count: usize, text: &str, measure: f32) -> Vec<Line> {
    let mut lines = wrap(text, measure);
    if lines.len() > count {
        lines.truncate(count);
        lines[count - 1].push('…');
    }
    inked(lines, Ink::Text)
}

pub fn inked(lines: Vec<String>, ink: Ink) -> Vec<Line> {
    lines.into_iter().map(|line| (line, ink)).collect()
}

pub fn wrap(text: &str, measure: f32) -> Vec<String> {
    if text.trim().is_empty() {
        return Vec::new();
    }
    join_in_lines(text.split([' ', '\n']), " ", measure)
}

/// As many lines as [`wrap`] gives, but of about one length, so that no word is left alone.
pub fn wrap_evenly(text: &str, measure: f32) -> Vec<String> {
    let plain = wrap(text, measure);
    let count = plain.len();
    let mut narrower = (10..20).map(|twentieths| wrap(text, measure * twentieths as f32 / 20.0));
    narrower.find(|lines| lines.len() == count).unwrap_or(plain)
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

pub fn fill_rows<T>(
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
