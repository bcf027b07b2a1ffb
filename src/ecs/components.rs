//! The components of a piece's entity: its kind and its state.

use bevy::ecs::component::{Mutable, StorageType};
use bevy::prelude::*;

use crate::model::{Cell, Direction};
use crate::scene::{Piece, PieceId, PieceKind};

/// The board that a piece is on. Despawning the board despawns its pieces.
#[derive(Component, Debug)]
#[relationship(relationship_target = Pieces)]
pub struct OnBoard(pub Entity);

/// The pieces that are on a board.
#[derive(Component, Debug)]
#[relationship_target(relationship = OnBoard, linked_spawn)]
pub struct Pieces(Vec<Entity>);

/// How a piece is drawn, and how it was when the last tick began. Motion is drawn between the two.
#[derive(Component, Clone, Copy, Debug)]
pub struct Appearance {
    pub(crate) now: Piece,
    /// `None` if it appeared in that tick.
    pub(crate) before: Option<Piece>,
}

impl Appearance {
    /// Which piece it is. A game can tell from this which components of its own to add.
    pub fn id(&self) -> PieceId {
        self.now.id
    }
}

/// Every piece has a `Cell`. A piece that is between two cells has the nearer one.
// Implemented by hand, since `model` must not depend on Bevy and so cannot derive it.
impl Component for Cell {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

/// The way that an [`Avatar`], a [`Ghost`] or a fly faces.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing(pub Direction);

/// A wall.
#[derive(Component, Clone, Copy, Debug)]
pub struct Wall;

/// The door of the ghosts' house.
#[derive(Component, Clone, Copy, Debug)]
pub struct Door;

/// Dirt, which can be dug.
#[derive(Component, Clone, Copy, Debug)]
pub struct Dirt;

/// One gem, or a pile of them.
#[derive(Component, Clone, Copy, Debug)]
pub struct Gem;

/// A rock.
#[derive(Component, Clone, Copy, Debug)]
pub struct Rock;

/// A way out of the level.
#[derive(Component, Clone, Copy, Debug)]
pub struct Exit;

/// A crab, a butterfly or a firefly.
#[derive(Component, Clone, Copy, Debug)]
pub struct Monster;

/// A dot to eat.
#[derive(Component, Clone, Copy, Debug)]
pub struct Dot;

/// A capsule, which scares the ghosts.
#[derive(Component, Clone, Copy, Debug)]
pub struct Capsule;

/// A ghost.
#[derive(Component, Clone, Copy, Debug)]
pub struct Ghost;

/// The character that the player steers.
#[derive(Component, Clone, Copy, Debug)]
pub struct Avatar;

/// What players place or move in a board game: a disc, a tile, a cross.
#[derive(Component, Clone, Copy, Debug)]
pub struct Token;

/// On a [`Rock`] or a [`Gem`] that is falling.
#[derive(Component, Clone, Copy, Debug)]
pub struct Falling;

/// On a [`Ghost`] that can be eaten.
#[derive(Component, Clone, Copy, Debug)]
pub struct Scared;

/// Gives a new entity the marker of its kind.
pub(super) fn insert_marker(entity: &mut EntityWorldMut, kind: PieceKind) {
    match kind {
        PieceKind::Scenery => entity,
        PieceKind::Wall => entity.insert(Wall),
        PieceKind::Door => entity.insert(Door),
        PieceKind::Dirt => entity.insert(Dirt),
        PieceKind::Gem => entity.insert(Gem),
        PieceKind::Rock => entity.insert(Rock),
        PieceKind::Exit => entity.insert(Exit),
        PieceKind::Monster => entity.insert(Monster),
        PieceKind::Dot => entity.insert(Dot),
        PieceKind::Capsule => entity.insert(Capsule),
        PieceKind::Ghost => entity.insert(Ghost),
        PieceKind::Avatar => entity.insert(Avatar),
        PieceKind::Token => entity.insert(Token),
    };
}

/// Sets the components that change with the piece's state.
pub(super) fn insert_stance(entity: &mut EntityWorldMut, piece: &Piece) {
    entity.insert(piece.cell);
    set(entity, piece.facing.map(Facing));
    set(entity, piece.is_falling.then_some(Falling));
    set(entity, piece.is_scared.then_some(Scared));
}

fn set<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
