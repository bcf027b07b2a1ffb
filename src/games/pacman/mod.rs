//! Pac-Man as Moauro and Matos studied it: four ghosts with their own targets, one life and no
//! chance.

mod agents;
mod check;
#[cfg(feature = "ecs")]
pub(crate) mod ecs;
mod features;
mod game;
mod generator;
mod ghosts;
mod level;
mod phases;
mod poking;
mod rules;
mod state;
mod steering;
#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "ecs")]
pub use ecs::Phase;
use features::{LANGUAGE, Measurer};
pub use game::Pacman;
use state::Actor;
pub use state::{Action, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Pacman>()
        .observable::<Pacman>()
        .pokeable::<Pacman>()
        .with(agents::Minimin::default())
        .with(agents::Planner::default())
        .checkable::<Pacman>()
}
