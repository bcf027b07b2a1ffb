//! The Berkeley game's agents.

mod lookahead;
mod loops;
mod planner;
mod search;

pub(super) use lookahead::{Lookahead, play_plies};
pub(super) use planner::Planner;
pub(super) use search::RouteSearch;
