//! An upper bound that needs no search: what the waiting side can force by always playing on top of
//! the mover's disc (follow-up).
//!
//! Answering like that takes every even row. In a column whose free cells are odd in number, the
//! lowest is left over; those cells are answered with each other, and all are counted as the
//! mover's. These are the claimeven, baseinverse and odd threat of Victor Allis's 1988 thesis.

use crate::games::connect_four::board::{BOTTOM_ROW, Board, Cells, EVEN_ROWS, ODD_ROWS, has_four};

/// The most that the side to move can score, if following up holds it to a draw (0) or beats it
/// (-1). `danger` is the waiting side's threats.
#[inline]
pub(super) fn ceiling(board: Board, discs: i32, danger: Cells) -> Option<i32> {
    let empty = board.empty();
    let playable = board.playable();
    let danger = danger & !playable;
    // The game ends at a threat on an even row, so the mover never gets above one.
    let reachable = empty & below(danger & EVEN_ROWS);
    if discs % 2 == 0 {
        let movers = board.mover | playable | (reachable & ODD_ROWS);
        let followers = board.waiter | (empty & EVEN_ROWS & !playable);
        return (!has_four(movers)).then(|| -i32::from(has_four(followers)));
    }
    // With an odd number of cells free, the follower needs a threat on an odd row. In that column
    // it takes the odd rows, and the mover must go there in the end.
    let odd_threats = danger & ODD_ROWS;
    if odd_threats == 0 {
        return None;
    }
    let threat = odd_threats & odd_threats.wrapping_neg();
    let column = 0xFF << (threat.trailing_zeros() & !7);
    let movers = board.mover
        | playable
        | (reachable & ODD_ROWS & !column)
        | (empty & EVEN_ROWS & column & (threat - 1));
    (!has_four(movers)).then_some(-1)
}

/// In each column, the cells below the lowest of `cells`: all of them if it has none.
#[inline]
fn below(cells: Cells) -> Cells {
    let capped = cells | (BOTTOM_ROW << 6);
    (capped - BOTTOM_ROW) & !capped
}
