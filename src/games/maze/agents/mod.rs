//! The maze's agent.

mod best_first;

mod search;

pub(super) use search::PathSearch;
