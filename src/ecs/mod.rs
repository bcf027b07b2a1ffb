//! The live game as an ECS world, which [`MazemindPlugin`](crate::MazemindPlugin) runs.
//!
//! A [`Board`] holds a run and the position that it stands at. Each of its pieces is an entity,
//! with components that say what it is ([`Rock`]) and how it stands ([`Falling`], [`Facing`],
//! [`Cell`](crate::model::Cell)). The position is the truth and the entities follow it, so read
//! them but do not change them.
//!
//! [`Play`] asks for a tick, which the [`Tick`] schedule plays phase by phase, writing messages
//! such as [`GemCollected`]. [`Restore`] jumps to any tick of any run. A board with [`Agents`]
//! plays by itself.

mod board;
mod components;
mod maze;
mod messages;
mod phases;
mod pieces;
mod restore;
mod schedule;
mod thinking;
mod tick;

use bevy::prelude::*;

pub use board::Board;
pub use components::{
    Appearance, Avatar, Capsule, Dirt, Door, Dot, Exit, Facing, Falling, Gem, Ghost, Monster,
    OnBoard, Pieces, Rock, Scared, Token, Wall,
};
pub(crate) use maze::MazeChanges;
pub use messages::{AvatarCaught, DotEaten, GemCollected, PieceRemoved, RockLanded, TickPlayed};
pub use phases::{AddPhases, Phases, PlayingBoard, PlayingBoards};
pub use pieces::PieceWriter;
pub use restore::Restore;
pub use schedule::{MazemindSystems, Tick};
pub(crate) use thinking::Ask;
pub use thinking::{Agents, Decided};
pub use tick::{Play, PlayRefused};

/// All that is common to every game.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        messages::plugin,
        restore::plugin,
        tick::plugin,
        phases::plugin,
        thinking::plugin,
    ));
}
