//! The puzzle's agents.

mod explain;
mod greedy;
mod planner;
mod searches;

pub(super) use greedy::Greedy;
#[cfg(test)]
pub(super) use greedy::GreedyProblem;
pub(super) use planner::{Algorithm, Planner};
