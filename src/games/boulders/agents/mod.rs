//! The game's own agents.

mod astar;
mod planner;
#[cfg(test)]
mod testing;

pub(super) use astar::AStar;
pub(super) use planner::Planner;
