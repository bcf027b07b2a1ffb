//! Connect Four on 7 columns by 6 rows.
//!
//! Positions are written and scored as Pascal Pons does: a position is the string of columns played,
//! and a win is worth 22 less the number of discs that the winner has played.

mod agents;
mod board;
mod exact;
mod level;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use exact::LineSolver;
pub use rules::{Action, State};

use crate::run::GameKind;

/// A position to play Connect Four from. The first player is whoever moves next in it.
pub struct ConnectFour {
    start: State,
    /// Whether the first disc on the empty board is red.
    red_starts: bool,
}

pub(crate) fn kind() -> GameKind {
    GameKind::new::<ConnectFour>()
        .with(agents::Lookahead)
        .with(agents::Perfect)
}
