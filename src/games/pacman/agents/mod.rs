//! Pac-Man's agents, one a file.

mod minimin;
mod planner;
mod route;

pub(super) use minimin::Minimin;
pub(super) use planner::Planner;
