//! The Berkeley game's agents.

mod check;
mod food_heuristic;
mod food_problem;
mod food_state;
mod lookahead;
mod loops;
mod planner;
mod rounds;
mod route;
mod search;

pub(super) use lookahead::Lookahead;
pub(super) use planner::Planner;
pub(super) use search::RouteSearch;
