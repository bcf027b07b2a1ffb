//! The Berkeley game's phases as systems.

use bevy::prelude::*;

use super::Berkeley;
use super::phases::BerkeleyEvent;
use crate::ecs::{AddPhases, Phases, PieceWriter, PlayingBoard, PlayingBoards};
use crate::games::pacman_common::art;
use crate::games::pacman_common::ecs::{catch_pacman, remove_dot};
use crate::model::Outcome;

/// The Berkeley game's systems in the [`Tick`](crate::ecs::Tick) schedule, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Pac-Man steps and eats, and may meet a ghost.
    MovePacman,
    /// Each ghost steps in turn, and may meet Pac-Man.
    MoveGhosts,
}

impl Phases for Berkeley {
    type Scratch = ();
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        move_pacman.in_set(Phase::MovePacman),
        move_ghosts.in_set(Phase::MoveGhosts),
    );
    app.add_phases::<Berkeley, _>(systems.chain());
}

fn move_pacman(mut boards: PlayingBoards<Berkeley>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board.game.move_pacman(board.state, board.action, observe);
    });
}

fn move_ghosts(mut boards: PlayingBoards<Berkeley>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board.game.move_ghosts(board.state, board.dice, observe);
    });
}

fn apply(board: &PlayingBoard<Berkeley>, events: Vec<BerkeleyEvent>, pieces: &mut PieceWriter) {
    let PlayingBoard { entity, game, .. } = *board;
    let ghost = |index| game.ghost_piece(board.state, index);
    for event in events {
        match event {
            // At the end of a game `Caught` and `Cleared` remove these pieces. Do not put them
            // back.
            BerkeleyEvent::PacmanMoved if board.state.outcome == Some(Outcome::Loss) => {}
            BerkeleyEvent::GhostChanged(_) if board.state.outcome == Some(Outcome::Win) => {}
            BerkeleyEvent::PacmanMoved => pieces.put(entity, game.pacman_piece(board.state)),
            BerkeleyEvent::GhostChanged(index) => pieces.put(entity, ghost(index)),
            BerkeleyEvent::DotEaten(spot) => remove_dot(pieces, entity, game.maze.cell(spot)),
            BerkeleyEvent::CapsuleEaten(spot) => {
                pieces.remove(entity, art::capsule(game.maze.cell(spot)).id)
            }
            BerkeleyEvent::Caught => {
                catch_pacman(pieces, entity, game.pacman_piece(board.state));
                for index in 0..game.ghost_count {
                    pieces.put(entity, ghost(index));
                }
            }
            BerkeleyEvent::Cleared => {
                for index in 0..game.ghost_count {
                    pieces.remove(entity, ghost(index).id);
                }
            }
        }
    }
}
