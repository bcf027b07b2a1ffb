//! Move strings, and random openings.

use super::{Action, State};
use crate::model::text::excerpt;
use crate::model::{ActionList, Dice, Error};

/// Plays out the move string that is all of `text` but for white space around it.
pub(super) fn parse(text: &str) -> Result<State, Error> {
    let start = text.len() - text.trim_start().len();
    parse_part(text, start, text.trim())
}

/// Plays out `moves`, which begins at byte `start` of `text`.
pub(super) fn parse_part(text: &str, start: usize, moves: &str) -> Result<State, Error> {
    let mut state = State::default();
    for (offset, letter) in moves.char_indices() {
        let message = match letter
            .to_digit(10)
            .and_then(|digit| Action::new(digit as u8))
        {
            None => format!(
                "`{}` is not a column; write the columns played as digits from 1 to 7 with nothing between, such as 4453",
                excerpt(&letter.to_string())
            ),
            Some(_) if state.board.is_over() => {
                format!(
                    "the game ended with move {}; remove the moves after it",
                    state.board.discs()
                )
            }
            Some(action) if state.board.landing(action.0) == 0 => {
                format!(
                    "column {letter} is full by move {}; play another",
                    state.board.discs() + 1
                )
            }
            Some(action) => {
                state.play(action);
                continue;
            }
        };
        return Err(Error::new(message).at_offset(text, start + offset));
    }
    Ok(state)
}

/// Plays up to `plies` random moves, none of which ends the game.
pub(super) fn play_opening(state: &mut State, plies: i64, dice: &mut Dice) {
    for _ in 0..plies {
        let board = state.board;
        let quiet: ActionList<u8> = board
            .open_columns()
            .filter(|&column| !board.after(column).is_over())
            .collect();
        if board.is_over() || quiet.is_empty() {
            break;
        }
        state.play(Action(dice.pick(&quiet)));
    }
}
