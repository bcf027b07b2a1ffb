//! Search algorithms, one a file. None of them knows a game.

pub(crate) mod astar;
pub(crate) mod beam;
mod budget;
mod deepening;
pub(crate) mod minimin;
pub(crate) mod tour;

pub use budget::Budget;
pub(crate) use budget::Progress;
pub(crate) use deepening::deepest;
