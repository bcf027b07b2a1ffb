//! The game's own agents.

mod astar;

pub(super) use astar::AStar;
