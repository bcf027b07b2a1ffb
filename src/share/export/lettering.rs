//! Words broken into lines. Lengths are in text heights.

use crate::scene::{Ink, Mark, Point};

/// The distance between lines.
pub const LEADING: f32 = 1.45;

/// Marks side by side, from the origin rightwards.
#[derive(Clone, Default)]
pub struct Row {
    pub marks: Vec<Mark>,
    pub width: f32,
}

impl Row {
    pub fn of(text: &str, ink: Ink) -> Self {
        Self::sized(text, 1.0, ink)
    }

    pub fn sized(text: &str, height: f32, ink: Ink) -> Self {
        let width = Mark::words_width(text, height);
        let marks = vec![Mark::words(text, Point::new(width / 2.0, 0.0), height, ink)];
        Self { marks, width }
    }

    /// With `next` on its right, after a gap.
    pub fn then(mut self, gap: f32, next: Self) -> Self {
        let offset = Point::new(self.width + gap, 0.0);
        self.marks
            .extend(next.marks.into_iter().map(|mark| mark.placed(1.0, offset)));
        self.width = offset.x + next.width;
        self
    }

    /// The scale at which it is no wider than `measure`.
    pub fn fitting_scale(&self, measure: f32) -> f32 {
        (measure / self.width).min(1.0)
    }

    /// Its marks about `centre`, at `scale` pixels to a text height.
    pub fn centred(self, centre: Point, scale: f32) -> impl Iterator<Item = Mark> {
        let start = centre - Point::new(self.width * scale / 2.0, 0.0);
        self.marks
            .into_iter()
            .map(move |mark| mark.placed(scale, start))
    }
}

pub fn rows(lines: &[String], ink: Ink) -> Vec<Row> {
    lines.iter().map(|line| Row::of(line, ink)).collect()
}

/// `text` in no more than `count` lines.
pub fn at_most(count: usize, text: &str, measure: f32) -> Vec<String> {
    let mut lines = wrap(text, measure);
    if lines.len() > count {
        lines.truncate(count);
        lines[count - 1].push('…');
    }
    lines
}

/// A word that is wider than a line is broken anywhere, as Chinese and Japanese need.
pub fn wrap(text: &str, measure: f32) -> Vec<String> {
    let width = |text: &&str| Mark::words_width(text, 1.0);
    let parts = text.trim().split_inclusive([' ', '\n']).flat_map(|word| {
        let is_too_wide = width(&word) > measure;
        word.split_inclusive(move |_| is_too_wide)
    });
    let lines = fill_rows(parts, measure, width).into_iter();
    lines
        .map(|parts| parts.concat().trim().to_owned())
        .collect()
}

/// As many lines as [`wrap`] gives, but of about one length, so that no word is left alone.
pub fn wrap_evenly(text: &str, measure: f32) -> Vec<String> {
    let plain = wrap(text, measure);
    let count = plain.len();
    if count < 2 {
        return plain;
    }
    let mut narrower = (10..20).map(|twentieths| wrap(text, measure * twentieths as f32 / 20.0));
    narrower.find(|lines| lines.len() == count).unwrap_or(plain)
}

pub fn fill_rows<T>(
    items: impl Iterator<Item = T>,
    measure: f32,
    width: impl Fn(&T) -> f32,
) -> Vec<Vec<T>> {
    let mut rows: Vec<Vec<T>> = Vec::new();
    let mut filled = 0.0;
    for item in items {
        let width = width(&item);
        filled += width;
        match rows.last_mut() {
            Some(row) if filled <= measure => row.push(item),
            _ => {
                rows.push(vec![item]);
                filled = width;
            }
        }
    }
    rows
}
