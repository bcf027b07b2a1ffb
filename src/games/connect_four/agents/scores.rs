//! Every column's score, in the panel and above the board.

use crate::agent::Trace;
use crate::games::connect_four::board::{Board, win_score};
use crate::games::connect_four::view::{STRIP, centre};
use crate::games::connect_four::{Action, ConnectFour};
use crate::model::Game;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};

pub(super) struct ColumnScore {
    pub column: u8,
    pub value: Option<f64>,
    /// Words in place of the number. Above the board they break at their first space.
    pub label: Option<String>,
    pub ink: Ink,
}

/// "wins in n", "draws" or "loses in n" for an exact `score` of the side to move, with its colour.
/// n counts the discs that the winner has yet to drop.
pub(super) fn score_label(board: Board, score: i32) -> (String, Ink) {
    let discs_to_drop = |next_disc: i32| win_score(board.discs() + next_disc) - score.abs() + 1;
    match score {
        0 => ("draws".to_owned(), Ink::Text),
        1.. => (format!("wins in {}", discs_to_drop(1)), Ink::Green),
        _ => (format!("loses in {}", discs_to_drop(2)), Ink::Red),
    }
}

pub(super) fn show(trace: &mut Trace, scores: impl IntoIterator<Item = ColumnScore>, chosen: u8) {
    let help = "Each column's score for the side to move. The one played is framed.";
    let mut overlay = Overlay::new("Column scores", Ink::Text, Glyph::Label, help);
    for score in scores {
        let centre = Point::new(centre((score.column, 0)).x, STRIP / 2.0);
        if score.column == chosen {
            let plate = Shape::rectangle(centre, Point::new(0.94, 0.72));
            overlay.push(Mark::outlined(plate, Ink::Sky, 0.04));
        }
        let number = score.value.map(|value| value.to_string());
        let text = score.label.clone().or(number).unwrap_or_default();
        let height = if score.label.is_some() { 0.25 } else { 0.38 };
        let lines = match text.split_once(' ') {
            Some((upper, lower)) => vec![(upper, -0.14), (lower, 0.14)],
            None => vec![(text.as_str(), 0.0)],
        };
        for (line, drop) in lines {
            let centre = centre + Point::new(0.0, drop);
            overlay.push(Mark::fitted(line, centre, 0.84, height, score.ink));
        }
        let letter = ConnectFour::letter(Action(score.column));
        trace.labelled_value(letter, score.value, score.label);
    }
    trace.overlay(overlay);
}
