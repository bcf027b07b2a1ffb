//! Setting a board's entities from a position: for a new board, and after a jump.

use bevy::prelude::*;

use super::board::Outdated;
use super::schedule::{FrameSet, TickSet};
use super::{Board, PieceWriter, Tick};
use crate::run::Run;

/// [`Board::restore`] as a message: to rewind, to branch, to skip ahead or to change the level.
///
/// Within a frame, every `Restore` comes before every [`Play`](super::Play).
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
    let systems = (restore_boards, update_pieces).chain();
    app.add_systems(Update, systems.in_set(FrameSet::Restore));
    // A tick ends in a jump if the user edited the world at that point of the recording.
    app.add_systems(Tick, update_pieces.after(TickSet::Record));
}

fn restore_boards(mut messages: MessageReader<Restore>, mut boards: Query<&mut Board>) {
    for message in messages.read() {
        if let Ok(mut board) = boards.get_mut(message.board) {
            board.restore(message.run.clone(), message.tick);
        }
    }
}

fn update_pieces(mut boards: Query<(Entity, &mut Board)>, mut pieces: PieceWriter) {
    for (entity, mut board) in &mut boards {
        if board.outdated == Outdated::PiecesAndTerrain {
            pieces.replace_terrain(entity, board.position.picture().terrain());
        }
        if board.outdated != Outdated::Nothing {
            pieces.show(entity, &board.position);
            board.outdated = Outdated::Nothing;
        }
    }
}
