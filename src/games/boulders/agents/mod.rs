//! The game's own agents.

mod astar;
mod planner;

pub(super) use astar::AStar;
pub(super) use planner::Planner;
