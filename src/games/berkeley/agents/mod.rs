//! The Berkeley game's agents.

mod expansion;
mod lookahead;
mod search;

pub(super) use lookahead::Lookahead;
pub(super) use search::RouteSearch;
