//! Path-finding on a graph of named nodes and weighted edges, as on an exercise sheet.
//!
//! An action takes one of the edges that leave the walker's node, which are in the order of the
//! names that they lead to.

mod agents;
mod check;
mod diagram;
mod drawing;
mod game;
mod generator;
mod geometry;
mod heuristic;
mod layout;
mod overlays;
mod picture;
mod reading;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod view;

pub use game::{Action, Graph, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Graph>()
        .with(agents::PathSearch::default())
        .checkable::<Graph>()
        .solvable::<Graph>()
}
