//! Setting a board's entities from a position: for a new board, and after a jump.

use bevy::prelude::*;

use super::schedule::FrameSet;
use super::{Board, PieceWriter};
use crate::run::Run;

/// Puts a board at a tick of a run: to rewind, to branch, to skip ahead or to change the level.
///
/// A piece that is in both positions keeps its entity. Within a frame, every `Restore` comes before
/// every [`Play`](super::Play).
#[derive(Message, Clone)]
pub struct Restore {
    /// The board to change.
    pub board: Entity,
    /// Its run from now on. To stay in the same run, clone [`Board::run`], which is cheap.
    pub run: Run,
    /// How many of the run's actions to stand after.
    pub tick: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Restore>();
    let systems = (fill_new_boards, restore_boards).chain();
    app.add_systems(Update, systems.in_set(FrameSet::Restore));
}

fn fill_new_boards(boards: Query<(Entity, &Board), Added<Board>>, mut pieces: PieceWriter) {
    for (entity, board) in &boards {
        let picture = board.position.picture();
        pieces.replace_terrain(entity, picture.terrain());
        pieces.jump_to(entity, picture.pieces());
    }
}

fn restore_boards(
    mut messages: MessageReader<Restore>,
    mut boards: Query<&mut Board>,
    mut pieces: PieceWriter,
) {
    for message in messages.read() {
        let Ok(mut board) = boards.get_mut(message.board) else {
            continue;
        };
        let restored = Board::at(message.run.clone(), message.tick);
        pieces.jump_between(message.board, &board.position, &restored.position);
        *board = restored;
    }
}
