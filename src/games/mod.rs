//! The games. Each has a folder with its level, rules, view and agents, and never imports another.

pub mod berkeley;
pub mod boulders;
pub mod cave;
pub(crate) mod cave_common;
pub mod connect_four;
pub mod graph;
pub mod maze;
pub mod pacman;
pub(crate) mod pacman_common;
pub mod puzzle;
#[cfg(test)]
mod testing;
pub mod tree;
