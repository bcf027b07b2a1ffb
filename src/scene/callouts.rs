//! Marks that draw the eye to one place on a board.

use super::{Ink, Mark, Point, Shape};

/// A ring round `target` and an arrow to it, which comes from the middle of a board of this size.
pub(crate) fn pointer(target: Point, board: Point) -> Vec<Mark> {
    let inwards = |place: f32, side: f32| if place > side / 2.0 { -0.707 } else { 0.707 };
    let away = Point::new(inwards(target.x, board.x), inwards(target.y, board.y));
    let aside = Point::new(-away.y, away.x) * 0.36;
    let [tip, base, tail] = [0.95, 1.55, 2.4].map(|distance| target + away * distance);
    let head = Shape::Polygon(vec![tip, base + aside, base - aside]);
    // The first set is a casing, which makes the second stand out on any art.
    let layers = [(Ink::Ground, 0.12), (Ink::Text, 0.0)].map(|(ink, casing)| {
        [
            Mark::outlined(Shape::disc(target, 0.78), ink, 0.1 + casing),
            Mark::line(vec![base, tail], ink, 0.22 + casing),
            Mark {
                stroke: casing,
                ..Mark::filled(head.clone(), ink, 1.0)
            },
        ]
    });
    layers.concat()
}

/// A ring round whoever ended the game, with their name.
pub(crate) fn culprit(name: &str, centre: Point, radius: f32, board: Point) -> Vec<Mark> {
    let ring = Mark {
        fill: 0.3,
        ..Mark::outlined(Shape::disc(centre, radius), Ink::Red, 0.1)
    };
    vec![ring, caption(name, centre, radius, board)]
}

/// Words above a ring of this `radius`, or below it at the board's top. They are as high as that radius.
pub(crate) fn caption(words: &str, centre: Point, radius: f32, board: Point) -> Mark {
    let height = radius;
    let rise = radius + height * 0.7;
    let has_room_above = centre.y > rise + height / 2.0;
    let y = centre.y + if has_room_above { -rise } else { rise };
    let half = (Mark::words_width(words, height) / 2.0).min(board.x / 2.0);
    let place = Point::new(centre.x.clamp(half, board.x - half), y);
    Mark::words(words, place, height, Ink::Text)
}
