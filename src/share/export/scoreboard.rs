//! The rows above and under a board: who plays, the counts, and how the game ended. Lengths are in
//! text heights.

use super::lettering::{self, Row};
use super::playback::Playback;
use super::slider::Slider;
use crate::run::Inspection;
use crate::scene::{Ink, Mark, Point};

/// The side of the picture that stands before the first count.
pub const ICON: f32 = 1.3;
const GAP: f32 = 1.4;

/// What remains, the score and the clock, after room for the game's icon.
fn counts(playback: &Playback) -> Row {
    let has_icon = playback.run.setup().game.look.icon.is_some();
    let mut row = Row::default();
    for (index, count) in playback.scoreboard().counts.iter().enumerate() {
        row = match index {
            0 if has_icon => row.then(ICON + 0.3, Row::of(count, Ink::Text)),
            0 => Row::of(count, Ink::Text),
            _ => row.then(GAP, Row::of(count, Ink::Text)),
        };
    }
    row
}

/// How many rows the counts and the players need.
pub fn rows_above(playback: &Playback, measure: f32) -> usize {
    let players = Mark::words_width(&playback.caption(), 1.0).max(Slider::USUAL_WIDTH);
    // The counts get longer as the game goes on.
    if counts(playback).width + 2.0 * GAP + players <= measure {
        1
    } else {
        1 + lettering::at_most(3, &playback.caption(), measure).len()
    }
}

/// This many rows, of which the last begins with the counts. A slider takes the players' place.
pub fn above(playback: &Playback, count: usize, board_width: f32, measure: f32) -> Vec<Row> {
    let counts = counts(playback);
    let room = if count == 1 {
        measure - counts.width - GAP
    } else {
        measure
    };
    let mut players = match playback.motion.slider.as_ref().map(Slider::marks) {
        Some((marks, width)) => vec![Row { marks, width }],
        None => {
            let lines = lettering::at_most(count.max(2) - 1, &playback.caption(), room);
            lettering::rows(&lines, Ink::Sky)
        }
    };
    if count > 1 {
        players.resize(count - 1, Row::default());
        players.push(counts);
        return players;
    }
    let players = players.pop().unwrap_or_default();
    // The row's ends are in line with the board's where that leaves room, even for a slider.
    let least = counts.width + GAP + players.width.max(Slider::USUAL_WIDTH);
    let span = if board_width < least {
        least.max(measure * 0.66).min(measure)
    } else {
        board_width
    };
    let gap = (span - counts.width - players.width).max(GAP);
    vec![counts.then(gap, players)]
}

/// The banner and the work done, and then what the search did in the step being shown.
pub fn below(playback: &Playback, has_figures: bool, measure: f32, most_lines: usize) -> Vec<Row> {
    let scoreboard = playback.scoreboard();
    let work = Row::sized(&scoreboard.work, 0.85, Ink::Muted);
    let figures = match scoreboard.banner.map(|(text, ink)| banner(&text, ink)) {
        Some(banner) if banner.width + GAP + work.width > measure => banner,
        Some(banner) => banner.then(GAP, work),
        None => work,
    };
    let step = playback.inspection.as_ref().and_then(Inspection::caption);
    let step = lettering::at_most(most_lines, &step.unwrap_or_default(), measure);
    let figures = has_figures.then_some(figures).into_iter();
    figures.chain(lettering::rows(&step, Ink::Text)).collect()
}

fn banner(text: &str, ink: Ink) -> Row {
    let width = Mark::words_width(text, 1.1) + 1.8;
    let at = |x| Point::new(x, 0.0);
    let marks = vec![
        Mark::line(vec![at(0.8), at(width - 0.8)], ink, 1.55),
        Mark::words(text, at(width / 2.0), 1.1, Ink::Ground),
    ];
    Row { marks, width }
}
