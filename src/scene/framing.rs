//! Zooming into a board, and laying several boards out side by side.

use serde::{Deserialize, Serialize};

use super::Point;

/// The zoom and centre of the view of a board. These names are part of the lesson file's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Framing {
    /// A multiple of the scale at which the whole board fits.
    pub zoom: f32,
    /// The point in the middle, in board units.
    pub x: f32,
    pub y: f32,
}

impl Framing {
    pub const GREATEST_ZOOM: f32 = 400.0;

    pub fn is_valid(self) -> bool {
        (1.0..=Self::GREATEST_ZOOM).contains(&self.zoom) && self.x.is_finite() && self.y.is_finite()
    }
}

/// The number of columns that makes `count` boards of this size largest in an area of size `room`,
/// if each also needs the height `lettering` for its text.
pub(crate) fn best_columns(count: usize, board: Point, room: Point, lettering: f32) -> usize {
    let scale = |columns: usize| {
        let rows = count.div_ceil(columns) as f32;
        (room.x / columns as f32 / board.x).min((room.y / rows - lettering) / board.y)
    };
    // Three columns would leave the fourth board alone in its row.
    let even = (1..=count).filter(|&columns| columns != 3 || count == 3);
    even.max_by(|&a, &b| scale(a).total_cmp(&scale(b)))
        .unwrap_or(1)
}
