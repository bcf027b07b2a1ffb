//! The maze's agent.

mod frontier;
mod search;

pub(super) use search::PathSearch;
