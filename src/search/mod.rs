//! Search algorithms, one a file. None of them knows a game.
//!
//! | To find | Use |
//! |---|---|
//! | The cheapest path | [`astar`], or [`idastar`] where the states do not fit in memory |
//! | A path, with no estimate | [`blind`]: breadth first or depth first |
//! | A good path, in a space too large for those | [`beam`] |
//! | The next move of one player | [`greedy`], or [`minimin`] to look ahead |
//! | The next move against an opponent | [`alphabeta`], or [`expectimax`] if it plays at random |
//!
//! Each takes a [`Budget`], which counts the states that it evaluates. An agent passes the one in
//! its [`Turn`](crate::agent::Turn), so that the search is counted, limited and can be cancelled.
//! All but [`beam`] take any [`Observer`] in its place, with which they can be stepped through; see
//! [`Turn::search`](crate::agent::Turn::search).

pub(crate) mod algorithm;
pub mod alphabeta;
pub mod astar;
pub mod beam;
pub(crate) mod best_first;
pub(crate) mod bidirectional;
pub mod blind;
pub(crate) mod bounded;
pub(crate) mod budget;
pub mod check;
mod compression;
mod deepening;
pub mod event;
mod exact_costs;
pub mod expectimax;
pub(crate) mod game_tree;
pub mod greedy;
mod heuristic_report;
pub mod idastar;
pub(crate) mod mcts;
pub mod minimin;
mod observer;
pub(crate) mod real_time;
pub mod record;
pub(crate) mod tour;
pub(crate) mod views;
pub(crate) mod weighted;
pub mod window;

pub use budget::{Budget, Progress};
pub(crate) use compression::{fixed_point, log_scaled};
pub use deepening::deepest;
pub use game_tree::{GameTree, Solution};
pub(crate) use heuristic_report::HeuristicReport;
pub use observer::{Budgeted, Observer};
