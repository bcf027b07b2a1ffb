//! One legend for all the boards and all the frames, so that it stays still. Lengths are in text
//! heights.

use indexmap::IndexMap;

use super::lettering::fill_rows;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point};

const TEXT: f32 = 0.9;
const SWATCH: f32 = 1.3;
const GAP: f32 = 1.0;

/// The entries by their overlays' names, in the order that they were met.
#[derive(Default)]
pub struct Legend(IndexMap<String, Entry>);

struct Entry {
    title: String,
    glyph: Glyph,
    ink: Ink,
}

impl Entry {
    fn width(&self) -> f32 {
        SWATCH + Mark::text_width(&self.title, TEXT) + GAP
    }
}

impl Legend {
    pub fn add(&mut self, overlay: &Overlay) {
        let entry = self.0.entry(overlay.name.clone()).or_insert(Entry {
            title: String::new(),
            glyph: overlay.glyph,
            ink: overlay.ink,
        });
        // The longer title says that some marks were left out.
        entry.title = std::cmp::max_by_key(overlay.title(), entry.title.clone(), String::len);
    }

    /// The marks of each row, about its centre. No row is wider than `measure`.
    pub fn rows(&self, measure: f32) -> Vec<Vec<Mark>> {
        let rows = fill_rows(self.0.values(), measure, |entry| entry.width());
        rows.iter().map(|row| marks(row)).collect()
    }
}

fn marks(row: &[&Entry]) -> Vec<Mark> {
    let width: f32 = row.iter().map(|entry| entry.width()).sum();
    let mut left = -(width - GAP) / 2.0;
    let mut marks = Vec::new();
    for entry in row {
        let middle = left + SWATCH + Mark::text_width(&entry.title, TEXT) / 2.0;
        marks.push(entry.glyph.mark(Point::new(left + 0.5, 0.0), entry.ink));
        marks.push(Mark::text(
            &entry.title,
            Point::new(middle, 0.0),
            TEXT,
            Ink::Text,
        ));
        left += entry.width();
    }
    marks
}
