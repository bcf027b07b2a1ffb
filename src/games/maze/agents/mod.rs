//! The maze's agent.

mod best_first;
mod explain;
mod search;

pub(super) use search::PathSearch;
