//! The overlays that both agents draw.

use crate::model::Cell;
use crate::scene::{Glyph, Ink, Overlay, Point};

/// A line through `cells` from the avatar's.
pub(super) fn way(name: &str, help: &str, cells: impl IntoIterator<Item = Cell>) -> Overlay {
    Overlay::new(name, Ink::Yellow, Glyph::Line, help)
        .path(cells)
        .cased()
}

/// Numbers `gems` from 1, each in its corner.
pub(super) fn gem_order(gems: impl IntoIterator<Item = Cell>) -> Overlay {
    let help = "The order in which the gems are to be taken.";
    let mut order = Overlay::new("Gem order", Ink::Text, Glyph::Label, help);
    for (number, gem) in (1..).zip(gems) {
        order.label(number, Point::from(gem) + Point::new(0.26, 0.24), 0.55);
    }
    order.given()
}
