//! The live game as an ECS world, which [`MazemindPlugin`](crate::MazemindPlugin) runs.
//!
//! A [`Board`] holds a run and its current position. Each of its pieces is an entity, with
//! components for its kind ([`Rock`]) and its state ([`Falling`], [`Facing`],
//! [`Cell`](crate::model::Cell)). The entities mirror the position, so read them but do not change
//! them.
//!
//! [`Play`] asks for a tick, which the [`Tick`] schedule plays phase by phase, writing messages
//! such as [`GemCollected`]. [`Restore`] jumps to any tick of any run. A board with [`Agents`]
//! plays by itself. To set the pace yourself, as the window does, insert [`Thinking`], keep the
//! decision in the [`Decided`] that answers it, and write [`Play::decision`] when you are ready.

mod board;
mod components;
mod messages;
mod phases;
mod pieces;
pub(crate) mod plugin;
mod schedule;
pub(crate) mod tasks;
mod thinking;
mod tick;

#[cfg(feature = "gui")]
pub(crate) use board::TerrainLimit;
pub use board::{Board, Restore};
pub use components::{
    Appearance, Avatar, Capsule, Dirt, Door, Dot, Exit, Facing, Falling, Gem, Ghost, Monster,
    OnBoard, Pieces, Rock, Scared, Token, Wall,
};
pub use messages::{
    AvatarCaught, DotEaten, ExitOpened, Exploded, GemCollected, PieceRemoved, RockLanded,
    TickPlayed,
};
pub use phases::{AddPhases, Phases, PlayingBoard, PlayingBoards};
pub use pieces::PieceWriter;
pub use schedule::{MazemindSystems, Tick};
pub use thinking::{Agents, Decided, Thinking};
pub use tick::{Play, PlayRefused};
