//! The overlays that both agents draw.

use crate::model::Cell;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point};

/// A line through `cells` from the avatar's.
pub(super) fn way(name: &str, help: &str, cells: impl IntoIterator<Item = Cell>) -> Overlay {
    Overlay::new(name, Ink::Yellow, Glyph::Line, help)
        .path(cells)
        .cased()
}

/// Numbers `gems` from 1, each in its corner.
pub(super) fn gem_order(gems: impl IntoIterator<Item = Cell>) -> Overlay {
    let mut order = Overlay::new(
        "Gem order",
        Ink::Text,
        Glyph::Label,
        "The order in which the gems are to be taken.",
    );
    for (place, gem) in (1..).zip(gems) {
        order.push(Mark::text(
            format!("{place}"),
            Point::from(gem) + Point::new(0.26, 0.24),
            0.55,
            Ink::Text,
        ));
    }
    order.given()
}
