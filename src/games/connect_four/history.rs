//! The position that a picture's discs make, with an order of moves that leads to it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::board::{BOTTOM_ROW, Board, Cells, ROWS, cell, has_four, places};
use super::picture::{HEIGHT, Picture, discs};
use super::{Action, State, turn};
use crate::model::Error;
use crate::model::text::table::offset_in;

/// The position that `picture` shows, whether red began, and how it was read. With equal counts of
/// discs, the picture's turn settles who moves, or else the rule `starts` does if it can.
pub(super) fn read(
    text: &str,
    picture: &Picture<'_>,
    red_starts: bool,
    notes: &mut Vec<String>,
) -> Result<(State, bool, String), Error> {
    let rows = picture.rows;
    let error = |row: usize, message: String| Error::new(message).at_offset(text, rows[row].0);
    let ([red, yellow], symbols) =
        discs(&rows.map(|(_, row)| row)).map_err(|message| error(0, message))?;
    let all = red | yellow;
    if let Some((column, row)) = places(all & !(all << 1 | BOTTOM_ROW)).next() {
        let message = format!(
            "the disc in column {} floats above an empty cell; draw the top row first, with no gap \
             beneath a disc",
            column + 1
        );
        return Err(error(HEIGHT - 1 - usize::from(row), message));
    }
    let [reds, yellows] = [red, yellow].map(Cells::count_ones);
    if reds.abs_diff(yellows) > 1 {
        let message = format!(
            "one side has {reds} discs and the other {yellows}; they take turns, so the counts \
             differ by at most 1"
        );
        return Err(error(0, message));
    }
    let said = picture.turn.map(|side| {
        let message = match turn::is_red(side, symbols) {
            Some(is_red) if reds == yellows || is_red == (reds < yellows) => return Ok(is_red),
            Some(_) => {
                "this side has more discs, so it is the other's turn; correct or remove this"
            }
            None => "this is not one of the two sides; write who moves, or remove it",
        };
        Err(Error::new(message).at_offset(text, offset_in(text, side)))
    });
    let said = said.transpose()?;
    let starters = match said {
        _ if reds != yellows => vec![reds > yellows],
        Some(is_reds_turn) => vec![is_reds_turn],
        None => vec![red_starts, !red_starts],
    };
    let is_open = reds == yellows && all != 0 && said.is_none();
    for red_began in starters {
        let is_reds_turn = red_began == (reds == yellows);
        let (mover, waiter) = if is_reds_turn {
            (red, yellow)
        } else {
            (yellow, red)
        };
        let Some(state) = history(Board { mover, waiter }, &mut FxHashSet::default()) else {
            continue;
        };
        if is_open && red_began == red_starts {
            let (own, other) = if red_began {
                ("red (X or 1)", "yellow")
            } else {
                ("yellow (O or 2)", "red")
            };
            notes.push(format!("the sides have equally many discs, so {own} moves; the rule `starts={other}` changes that"));
        } else if is_open {
            notes.push(
                "only the colour that the rule `starts` does not name can have begun, so it moves"
                    .to_owned(),
            );
        }
        let [red, yellow] =
            symbols.map(|symbol| symbol.map_or(String::new(), |own| format!(" (`{own}`)")));
        let reading = format!(
            "a picture with {reds} red{red} and {yellows} yellow{yellow}; {} moves",
            turn::colour(is_reds_turn)
        );
        return Ok((state, red_began, reading));
    }
    let message = "no game leads to this board, with the sides taking turns and stopping at a four; check the discs";
    Err(error(0, message.to_owned()))
}

/// A game that leads to `board`, found by a depth-first search that takes discs back. `dead_ends`
/// are the boards that no game leads to.
fn history(board: Board, dead_ends: &mut FxHashSet<Board>) -> Option<State> {
    let all = board.mover | board.waiter;
    if all == 0 {
        return Some(State::default());
    }
    if has_four(board.mover) || !dead_ends.insert(board) {
        return None;
    }
    let on_top = board.waiter & !(all >> 1);
    // Taking from the highest columns first keeps the most choices open.
    let latest_first = places(on_top).sorted_by_key(|&(_, row)| ROWS - row);
    latest_first.into_iter().find_map(|(column, row)| {
        let before = Board {
            mover: board.waiter ^ cell(column, row),
            waiter: board.mover,
        };
        let mut state = history(before, dead_ends)?;
        state.play(Action(column));
        Some(state)
    })
}
