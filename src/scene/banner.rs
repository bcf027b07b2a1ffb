//! The banner that announces the end of a game.

use super::{Ink, Mark, Point, Shape};
use crate::model::Outcome;

/// The marks of a banner on a board of `size`. `outcome` is `None` when an agent failed.
pub(crate) fn banner(
    text: &str,
    outcome: Option<Outcome>,
    size: Point,
    has_two_players: bool,
) -> [Mark; 3] {
    let ink = match outcome {
        Some(Outcome::Win | Outcome::Loss) if has_two_players => Ink::Text,
        Some(Outcome::Win) => Ink::Green,
        Some(Outcome::Draw | Outcome::Timeout) => Ink::Orange,
        Some(Outcome::Loss) | None => Ink::Red,
    };
    let width_in_heights = Mark::text_width(text, 1.0) + 1.6;
    let height = (size.x.max(size.y) / 24.0)
        .min(size.x * 0.94 / width_in_heights)
        .min(size.y / 6.0);
    // At the top it hides least: the action is rarely there, and never in Connect Four or the tree.
    let centre = Point::new(size.x / 2.0, height * 1.05);
    let plate = Shape::rectangle(centre, Point::new(width_in_heights, 1.7) * height);
    [
        Mark::filled(plate.clone(), Ink::Ground, 1.0),
        Mark::outlined(plate, ink, height * 0.08),
        Mark::text(text, centre, height, ink),
    ]
}
