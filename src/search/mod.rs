//! Search algorithms, one a file. None of them knows a game.

pub(crate) mod admissible;
pub(crate) mod alphabeta;
pub(crate) mod astar;
pub(crate) mod beam;
pub(crate) mod blind;
mod budget;
mod deepening;
pub(crate) mod expectimax;
pub(crate) mod game_tree;
pub(crate) mod greedy;
pub(crate) mod idastar;
pub(crate) mod minimin;
pub(crate) mod tour;

pub use budget::Budget;
pub(crate) use budget::Progress;
pub(crate) use deepening::deepest;
