//! The Berkeley game's agents.

mod expansion;
mod lookahead;
mod loops;
mod planner;
mod search;

pub(super) use lookahead::Lookahead;
pub(super) use planner::Planner;
pub(super) use search::RouteSearch;
