//! The cave: Boulder Dash as the GVGAI framework plays it.

mod agents;
mod art;
mod generator;
mod gravity;
mod layout;
mod level;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use level::{Cave, Tile};
pub use rules::Action;
pub use state::State;

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Cave>()
        .with(agents::AStar::default())
        .with(agents::Planner::default())
}
