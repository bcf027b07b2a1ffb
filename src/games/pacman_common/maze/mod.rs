//! Corridors on a grid, with the true distances through them.

mod dot_tree;
mod generate;
mod graph;
mod spanning;
mod spot;

pub(crate) use dot_tree::DotTree;
pub(crate) use generate::Blueprint;
pub(crate) use graph::{Distances, Maze};
pub(crate) use spanning::MstFinder;
pub(crate) use spot::{Exits, Spot, Spots};
