//! The graph's agent.

mod frontier;
mod offline;
mod options;
mod search;

pub(super) use offline::cheapest_path;
pub(super) use search::PathSearch;
