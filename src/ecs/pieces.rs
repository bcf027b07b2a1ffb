//! Spawning, changing and despawning the entities of a board's pieces.

use std::collections::BTreeMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::components::{insert_marker, insert_stance};
use super::{
    Appearance, AvatarCaught, DotEaten, ExitOpened, Exploded, GemCollected, OnBoard, PieceRemoved,
    Pieces, RockLanded,
};
use crate::model::Cell;
use crate::run::Position;
use crate::scene::{Incident, Piece, PieceId};

/// Finds the entities of a board's pieces, other than its terrain.
#[derive(Component, Default)]
pub(super) struct PieceIndex {
    entries: BTreeMap<PieceId, Entry>,
    /// The pieces that changed since the last tick began, so that a tick need not visit them all.
    changed: Vec<PieceId>,
}

struct Entry {
    entity: Entity,
    /// A copy of the entity's [`Appearance`], which is out of date until queued commands are
    /// applied.
    piece: Piece,
}

/// Lets a phase's system change just the pieces that its phase changed, and report what happened.
#[derive(SystemParam)]
pub struct PieceWriter<'w, 's> {
    indices: Query<'w, 's, &'static mut PieceIndex>,
    removed: MessageWriter<'w, PieceRemoved>,
    commands: Commands<'w, 's>,
}

impl PieceWriter<'_, '_> {
    /// Makes the entity of `piece` agree with it, spawning one if it is new.
    pub fn put(&mut self, board: Entity, piece: Piece) {
        let Ok(mut index) = self.indices.get_mut(board) else {
            return;
        };
        match index.entries.get_mut(&piece.id) {
            Some(entry) if entry.piece == piece => return,
            Some(entry) => {
                entry.piece = piece;
                self.commands
                    .entity(entry.entity)
                    .queue(move |entity: EntityWorldMut| change_piece(entity, piece));
            }
            None => {
                let entity = self
                    .commands
                    .spawn_empty()
                    .queue(move |entity: EntityWorldMut| make_piece(entity, board, piece, None))
                    .id();
                index.entries.insert(piece.id, Entry { entity, piece });
            }
        }
        index.changed.push(piece.id);
    }

    /// Despawns the entity of a piece that has left the board, if there is one.
    pub fn remove(&mut self, board: Entity, id: PieceId) {
        if let Some(piece) = self.despawn(board, id) {
            self.removed.write(PieceRemoved { board, piece });
        }
    }

    /// Writes the message of that name, such as [`GemCollected`], from which its effect is drawn.
    pub fn report(&mut self, board: Entity, incident: Incident, cell: Cell) {
        let commands = &mut self.commands;
        match incident {
            Incident::GemCollected => commands.write_message(GemCollected { board, cell }),
            Incident::DotEaten => commands.write_message(DotEaten { board, cell }),
            Incident::RockLanded => commands.write_message(RockLanded { board, cell }),
            Incident::AvatarCaught => commands.write_message(AvatarCaught { board, cell }),
            Incident::Exploded => commands.write_message(Exploded { board, cell }),
            Incident::ExitOpened => commands.write_message(ExitOpened { board, cell }),
        };
    }

    /// Whether the piece is on the board.
    pub fn has(&self, board: Entity, id: PieceId) -> bool {
        self.indices
            .get(board)
            .is_ok_and(|index| index.entries.contains_key(&id))
    }

    fn despawn(&mut self, board: Entity, id: PieceId) -> Option<Piece> {
        let entry = self.indices.get_mut(board).ok()?.entries.remove(&id)?;
        self.commands.entity(entry.entity).despawn();
        Some(entry.piece)
    }

    /// The board's pieces, other than its terrain.
    fn pieces_on(&self, board: Entity) -> impl Iterator<Item = Piece> {
        let index = self.indices.get(board).into_iter();
        index.flat_map(|index| index.entries.values().map(|entry| entry.piece))
    }

    /// The pieces that the board has and `pieces` has not.
    fn missing_from(&self, board: Entity, pieces: &[Piece]) -> Vec<PieceId> {
        let kept: FxHashSet<PieceId> = pieces.iter().map(|piece| piece.id).collect();
        let ids = self.pieces_on(board).map(|piece| piece.id);
        ids.filter(|id| !kept.contains(id)).collect()
    }

    /// Plays all the phases of a tick at once, for a game that has no systems of its own.
    pub(super) fn play_whole_tick(&mut self, board: Entity, position: &mut Position, action: char) {
        let incidents = position.incidents(action);
        position.play_phases(action);
        let before = Vec::from_iter(self.pieces_on(board));
        let pieces = position.picture().pieces();
        let incidents =
            incidents.unwrap_or_else(|| Incident::between(&before, &pieces, position.outcome()));
        for (incident, cell) in incidents {
            self.report(board, incident, cell);
        }
        for id in self.missing_from(board, &pieces) {
            self.remove(board, id);
        }
        for piece in pieces {
            self.put(board, piece);
        }
    }

    /// Makes the pieces show `position` at once, with no motion and no messages.
    ///
    /// It may be any position of the board's level, such as a node of a search. The board keeps its
    /// own position, so show that again afterwards.
    pub fn show(&mut self, board: Entity, position: &Position) {
        let pieces = position.picture().pieces();
        for id in self.missing_from(board, &pieces) {
            self.despawn(board, id);
        }
        let (known, new): (Vec<Piece>, Vec<Piece>) = pieces
            .into_iter()
            .partition(|piece| self.has(board, piece.id));
        for piece in known {
            self.put(board, piece);
        }
        let Ok(mut index) = self.indices.get_mut(board) else {
            return;
        };
        let entities = spawn_at_rest(&mut self.commands, board, new.clone());
        for (entity, piece) in entities.into_iter().zip(new) {
            index.entries.insert(piece.id, Entry { entity, piece });
        }
        self.end_motion(board);
    }

    /// Despawns all that is on the board, and spawns another level's terrain.
    pub(super) fn replace_terrain(&mut self, board: Entity, terrain: Vec<Piece>) {
        if let Ok(mut index) = self.indices.get_mut(board) {
            *index = PieceIndex::default();
        }
        self.commands.entity(board).despawn_related::<Pieces>();
        spawn_at_rest(&mut self.commands, board, terrain);
    }

    /// Puts the pieces at rest, so that their next motion starts from where they are now.
    pub(super) fn end_motion(&mut self, board: Entity) {
        let Ok(mut index) = self.indices.get_mut(board) else {
            return;
        };
        for id in std::mem::take(&mut index.changed) {
            if let Some(entry) = index.entries.get(&id) {
                self.commands.entity(entry.entity).queue(rest_piece);
            }
        }
    }
}

/// Spawns pieces that do not move in this tick, and returns their entities in the same order.
fn spawn_at_rest(commands: &mut Commands, board: Entity, pieces: Vec<Piece>) -> Vec<Entity> {
    let entities: Vec<Entity> = pieces.iter().map(|_| commands.spawn_empty().id()).collect();
    let pairs = entities.clone().into_iter().zip(pieces);
    // One command for all, since Bevy's command queue never shrinks after holding one for each
    // piece.
    commands.queue(move |world: &mut World| {
        for (entity, piece) in pairs {
            make_piece(world.entity_mut(entity), board, piece, Some(piece));
        }
    });
    entities
}

fn make_piece(mut entity: EntityWorldMut, board: Entity, now: Piece, before: Option<Piece>) {
    entity.insert((Appearance { now, before }, OnBoard(board)));
    insert_marker(&mut entity, now.id.kind);
    insert_stance(&mut entity, &now);
}

fn change_piece(mut entity: EntityWorldMut, piece: Piece) {
    entity.modify_component(|appearance: &mut Appearance| appearance.now = piece);
    insert_stance(&mut entity, &piece);
}

fn rest_piece(mut entity: EntityWorldMut) {
    entity.modify_component(|appearance: &mut Appearance| appearance.before = Some(appearance.now));
}
