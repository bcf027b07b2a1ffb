//! Search algorithms, one a file. None of them knows a game.

mod budget;

pub use budget::Budget;
pub(crate) use budget::Progress;
