//! Random openings, so that games between deterministic agents differ.

use super::{Action, State};
use crate::model::{ActionList, Dice};

/// Plays up to `plies` random moves, none of which ends the game.
pub(super) fn play_opening(state: &mut State, plies: u32, dice: &mut Dice) {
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
