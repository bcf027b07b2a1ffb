//! Laying several boards out side by side.

use super::Point;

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
