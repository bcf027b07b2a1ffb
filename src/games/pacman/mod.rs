//! Pac-Man as Moauro and Matos studied it: four ghosts with their own targets, one life and no chance.

mod agents;
mod check;
mod features;
mod ghosts;
mod level;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use arrayvec::ArrayVec;
use features::{LANGUAGE, Measurer};
use ghosts::Haunt;
use rules::Actor;
pub use rules::{Action, State};

use crate::model::Cell;
use crate::model::maze::{Maze, Spots};
use crate::run::GameKind;

/// A maze with Pac-Man's rules.
pub struct Pacman {
    /// The maze as Pac-Man walks it, in which the door is a wall.
    corridors: Maze,
    /// The maze as a ghost that is leaving the house walks it.
    with_doors: Maze,
    /// The doors, and the open cells that Pac-Man cannot reach.
    house: Spots,
    /// The cell that a ghost aims at to leave the house.
    exit: Cell,
    haunts: ArrayVec<Haunt, 4>,
    // Moves that are worked out once, when the maze is loaded.
    ways_out: [Vec<Actor>; 4],
    forced_moves: Vec<[Option<Actor>; 4]>,
    legal: Vec<[rules::Legal; 4]>,
    start: State,
}

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Pacman>()
        .with(agents::Minimin::default())
        .with(agents::Planner::default())
        .checked_by(check::check)
}
