//! Pac-Man's phases as systems.

use bevy::prelude::*;

use super::Pacman;
use super::ghosts::Snapshot;
use super::phases::PacmanEvent;
use crate::ecs::{AddPhases, Phases, PieceWriter, PlayingBoard, PlayingBoards};
use crate::games::pacman_common::ecs::{catch_pacman, remove_dot};

/// Pac-Man's systems in the [`Tick`](crate::ecs::Tick) schedule, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Pac-Man steps.
    MovePacman,
    /// Each ghost steps towards its target.
    MoveGhosts,
    /// Pac-Man eats the dot in his cell.
    EatDot,
    /// A ghost catches Pac-Man or the maze is cleared, which ends the game.
    ResolveCollisions,
}

impl Phases for Pacman {
    type Scratch = Snapshot;
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        move_pacman.in_set(Phase::MovePacman),
        move_ghosts.in_set(Phase::MoveGhosts),
        eat_dot.in_set(Phase::EatDot),
        resolve_collisions.in_set(Phase::ResolveCollisions),
    );
    app.add_phases::<Pacman, _>(systems.chain());
}

fn move_pacman(mut boards: PlayingBoards<Pacman>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        *board.scratch = board.game.move_pacman(board.state, board.action, observe);
    });
}

fn move_ghosts(mut boards: PlayingBoards<Pacman>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board.game.move_ghosts(board.state, board.scratch, observe);
    });
}

fn eat_dot(mut boards: PlayingBoards<Pacman>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        Pacman::eat_dot(board.state, observe);
    });
}

fn resolve_collisions(mut boards: PlayingBoards<Pacman>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board
            .game
            .resolve_collisions(board.state, board.scratch, observe);
    });
}

fn apply(board: &PlayingBoard<Pacman>, events: Vec<PacmanEvent>, pieces: &mut PieceWriter) {
    let PlayingBoard { entity, game, .. } = *board;
    for event in events {
        match event {
            PacmanEvent::PacmanMoved => pieces.put(entity, game.pacman_piece(board.state)),
            PacmanEvent::GhostMoved(index) => {
                pieces.put(entity, game.ghost_piece(board.state, index))
            }
            PacmanEvent::DotEaten(spot) => remove_dot(pieces, entity, game.corridors.cell(spot)),
            PacmanEvent::Caught => {
                catch_pacman(pieces, entity, game.pacman_piece(board.state));
                for index in 0..game.ghost_rules.len() {
                    pieces.put(entity, game.ghost_piece(board.state, index));
                }
            }
            PacmanEvent::Cleared => {
                for index in 0..game.ghost_rules.len() {
                    pieces.remove(entity, game.ghost_piece(board.state, index).id);
                }
            }
        }
    }
}
