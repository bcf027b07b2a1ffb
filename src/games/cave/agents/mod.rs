//! The cave's own agents, and what they share: the risk of dying, and whether the cave can still be
//! won.

mod astar;
mod overlays;
mod planner;
mod reachability;
mod risk;
#[cfg(test)]
mod tests;

pub(super) use astar::AStar;
pub(super) use planner::Planner;
