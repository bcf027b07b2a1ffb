//! Boulders: the original Boulder Dash 1 and 2, frame for frame as GDash plays them.

mod agents;
mod bdcff;
mod c64_random;
#[cfg(feature = "ecs")]
pub(crate) mod ecs;
mod element;
mod frame;
mod generator;
mod layout;
mod level;
mod level_format;
mod luck;
mod observation;
mod poking;
mod properties;
mod rules;
mod scan;
mod state;
#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "ecs")]
pub use ecs::{
    Amoeba, Blast, Boulder, BoulderPushed, BrickWall, Butterfly, Diamond, ExpandingWall, Firefly,
    FlyExploded, GateOpened, Inbox, MagicWall, MagicWallEntered, Phase, PlayerDied, Slime,
    SteelWall,
};
pub use element::Element;
pub use level::Boulders;
pub use luck::Luck;
pub use properties::Millionths;
pub use state::{Action, AmoebaState, Death, MagicWallState, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Boulders>()
        .pokeable::<Boulders>()
        .with_format::<Boulders>()
        .with(agents::Planner::default())
        .with(agents::AStar::default())
        .observable::<Boulders>()
}
