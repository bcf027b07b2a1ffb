//! The changes to a board that both Pac-Man games make.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::ecs::{AvatarCaught, DotEaten, PieceWriter};
use crate::games::pacman_common::art;
use crate::model::Cell;
use crate::scene::Piece;

#[derive(SystemParam)]
pub(crate) struct MazeChanges<'w, 's> {
    pub pieces: PieceWriter<'w, 's>,
    eaten: MessageWriter<'w, DotEaten>,
    caught: MessageWriter<'w, AvatarCaught>,
}

impl MazeChanges<'_, '_> {
    pub fn eat_dot(&mut self, board: Entity, cell: Cell) {
        self.pieces.remove(board, art::dot(cell).id);
        self.eaten.write(DotEaten { board, cell });
    }

    /// Puts `remains` in Pac-Man's place. Of several ghosts that reach him at once, one catches
    /// him.
    pub fn catch_pacman(&mut self, board: Entity, remains: Piece) {
        if self.pieces.has(board, art::PACMAN) {
            self.pieces.remove(board, art::PACMAN);
            self.pieces.put(board, remains);
            self.caught.write(AvatarCaught {
                board,
                cell: remains.cell,
            });
        }
    }
}
