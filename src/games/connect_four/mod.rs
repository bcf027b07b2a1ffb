//! Connect Four on 7 columns by 6 rows.
//!
//! Positions are written and scored as Pascal Pons does: a position is the string of columns
//! played, and a win is worth 22 less the number of discs that the winner has played.

mod agents;
mod board;
mod exact;
mod game;
mod history;
mod kaggle;
mod level;
mod migration;
mod opening;
mod picture;
mod rules;
#[cfg(test)]
mod tests;
mod turn;
mod view;

pub(crate) use exact::BookBuilder;
pub use game::{Action, ConnectFour, State};
use level::Format;

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<ConnectFour>()
        .observable::<ConnectFour>()
        .solvable::<ConnectFour>()
        .with(agents::Lookahead)
        .with(agents::Perfect)
}
