//! Pac-Man's phases as systems.

use bevy::prelude::*;

use super::Pacman;
use super::ghosts::Snapshot;
use super::phases::Event;
use crate::ecs::{AddPhases, Phases, PlayingBoard, PlayingBoards};
use crate::games::pacman_common::ecs::MazeChanges;

impl Phases for Pacman {
    type Scratch = Snapshot;
}

pub(crate) fn plugin(app: &mut App) {
    app.add_phases::<Pacman, _>((move_pacman, move_ghosts, eat_dot, resolve_collisions).chain());
}

fn move_pacman(mut boards: PlayingBoards<Pacman>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        *board.scratch = board.game.move_pacman(board.state, board.action, observe);
        apply(&board, events, &mut changes);
    }
}

fn move_ghosts(mut boards: PlayingBoards<Pacman>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        board.game.move_ghosts(board.state, board.scratch, observe);
        apply(&board, events, &mut changes);
    }
}

fn eat_dot(mut boards: PlayingBoards<Pacman>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        Pacman::eat_dot(board.state, observe);
        apply(&board, events, &mut changes);
    }
}

fn resolve_collisions(mut boards: PlayingBoards<Pacman>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        board
            .game
            .resolve_collisions(board.state, board.scratch, observe);
        apply(&board, events, &mut changes);
    }
}

fn apply(board: &PlayingBoard<Pacman>, events: Vec<Event>, changes: &mut MazeChanges) {
    let PlayingBoard { entity, game, .. } = *board;
    for event in events {
        match event {
            Event::PacmanMoved => changes.pieces.put(entity, game.pacman_piece(board.state)),
            Event::GhostMoved(index) => changes
                .pieces
                .put(entity, game.ghost_piece(board.state, index)),
            Event::DotEaten(spot) => changes.eat_dot(entity, game.corridors.cell(spot)),
            Event::Caught => changes.catch_pacman(entity, game.pacman_piece(board.state)),
            Event::Cleared => {
                for index in 0..game.ghost_rules.len() {
                    changes
                        .pieces
                        .remove(entity, game.ghost_piece(board.state, index).id);
                }
            }
        }
    }
}
