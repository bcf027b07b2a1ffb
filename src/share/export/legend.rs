//! One legend for all the boards and all the frames, so that it stays still. Lengths are in text
//! heights.

use indexmap::IndexMap;

use super::lettering::{Row, fill_rows};
use crate::scene::{Glyph, Ink, Overlay, Point};

const TEXT: f32 = 0.85;
const GAP: f32 = 1.1;

/// The entries by their overlays' names, in the order that they were met.
#[derive(Default)]
pub struct Legend(IndexMap<String, Entry>);

struct Entry {
    title: String,
    glyph: Glyph,
    ink: Ink,
}

impl Entry {
    fn row(&self) -> Row {
        let marks = vec![self.glyph.mark(Point::new(0.5, 0.0), self.ink)];
        Row { marks, width: 1.0 }.then(0.3, Row::sized(&self.title, TEXT, Ink::Text))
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

    /// No row is wider than `measure`.
    pub fn rows(&self, measure: f32) -> Vec<Row> {
        let entries = self.0.values().map(Entry::row);
        let rows = fill_rows(entries, measure + GAP, |entry| entry.width + GAP).into_iter();
        let joined = |row: Vec<Row>| row.into_iter().reduce(|row, next| row.then(GAP, next));
        rows.filter_map(joined).collect()
    }
}
