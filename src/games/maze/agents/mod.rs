//! The maze's agent.

mod frontier;
mod offline;
mod online;
mod options;
mod search;

pub(super) use search::PathSearch;
