//! The overlays that both agents draw.

use crate::model::Cell;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};

/// A line through `cells` from the avatar's. It starts at his edge, so as not to hide him, and has a
/// casing, since no one ink stands out on dirt in both themes.
pub(super) fn way(name: &str, help: &str, cells: impl IntoIterator<Item = Cell>) -> Overlay {
    let mut way = Overlay::new(name, Ink::Yellow, Glyph::Line, help).path(cells);
    if let Some(line) = way.marks.first_mut() {
        if let Shape::Line { points, .. } = &mut line.shape {
            points[0] = points[0].towards(points[1], 0.55);
        }
        let casing = Mark { ink: Ink::Ground, stroke: line.stroke * 1.7, ..line.clone() };
        way.marks.insert(0, casing);
    }
    way
}

/// Numbers `gems` from 1, each in its corner.
pub(super) fn gem_order(gems: impl IntoIterator<Item = Cell>) -> Overlay {
    let mut order = Overlay::new("gem order", Ink::Text, Glyph::Label, "The order in which the gems are to be taken.");
    for (place, gem) in (1..).zip(gems) {
        order.push(Mark::text(format!("{place}"), Point::from(gem) + Point::new(0.26, 0.24), 0.55, Ink::Text));
    }
    order
}
