//! The cave: Boulder Dash as the GVGAI framework plays it.

mod agents;
mod art;
#[cfg(feature = "ecs")]
pub(crate) mod ecs;
mod generator;
mod gravity;
mod layout;
mod level;
mod observation;
mod phases;
mod poking;
mod rules;
mod state;
mod surroundings;
#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "ecs")]
pub use ecs::Phase;
pub use level::{Cave, Tile};
pub use state::{Action, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Cave>()
        .observable::<Cave>()
        .pokeable::<Cave>()
        .checkable::<Cave>()
        .with(agents::AStar::default())
        .with(agents::Planner::default())
}
