//! The cave's own agents, and what they share: the odds of surviving and of winning at all.

mod astar;
mod odds;
mod overlays;
mod planner;
mod prospects;
#[cfg(test)]
mod tests;

pub(super) use astar::AStar;
pub(super) use planner::Planner;
