//! What happened in a tick.

use bevy::prelude::*;

use crate::model::Cell;
use crate::scene::Piece;

/// A tick was played, and is in the board's run.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TickPlayed {
    /// The board that it happened on.
    pub board: Entity,
    /// The number of actions played, this one included.
    pub tick: usize,
}

/// The avatar picked up a gem. A pile gives one message a gem.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GemCollected {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the gem lay.
    pub cell: Cell,
}

/// Pac-Man ate a dot.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DotEaten {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the dot lay.
    pub cell: Cell,
}

/// A falling rock came to rest.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RockLanded {
    /// The board that it happened on.
    pub board: Entity,
    /// Where it rests.
    pub cell: Cell,
}

/// A rock, a monster or a ghost caught the avatar.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AvatarCaught {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the avatar stood.
    pub cell: Cell,
}

/// Something exploded.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exploded {
    /// The board that it happened on.
    pub board: Entity,
    /// The centre of the blast.
    pub cell: Cell,
}

/// An exit opened.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExitOpened {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the exit is.
    pub cell: Cell,
}

/// A piece left the board in a tick, and its entity is gone. A jump sends none.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PieceRemoved {
    /// The board that it happened on.
    pub board: Entity,
    /// The piece as it last was.
    pub piece: Piece,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TickPlayed>()
        .add_message::<GemCollected>()
        .add_message::<DotEaten>()
        .add_message::<RockLanded>()
        .add_message::<AvatarCaught>()
        .add_message::<Exploded>()
        .add_message::<ExitOpened>()
        .add_message::<PieceRemoved>();
}
