//! The changes to a board that both Pac-Man games make.

use bevy::prelude::Entity;

use crate::ecs::PieceWriter;
use crate::games::pacman_common::art;
use crate::model::Cell;
use crate::scene::{Incident, Piece};

pub(crate) fn remove_dot(pieces: &mut PieceWriter, board: Entity, cell: Cell) {
    pieces.remove(board, art::dot(cell).id);
    pieces.report(board, Incident::DotEaten, cell);
}

/// Puts `remains` in Pac-Man's place. If several ghosts reach him at once, he is caught only once.
pub(crate) fn catch_pacman(pieces: &mut PieceWriter, board: Entity, remains: Piece) {
    if pieces.has(board, art::PACMAN) {
        pieces.remove(board, art::PACMAN);
        pieces.put(board, remains);
        pieces.report(board, Incident::AvatarCaught, remains.cell);
    }
}
