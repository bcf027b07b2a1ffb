//! The Berkeley game's phases as systems.

use bevy::prelude::*;

use super::Berkeley;
use super::phases::Event;
use crate::ecs::{AddPhases, Phases, PlayingBoard, PlayingBoards};
use crate::games::pacman_common::art;
use crate::games::pacman_common::ecs::MazeChanges;
use crate::model::Outcome;

impl Phases for Berkeley {
    type Scratch = ();
}

pub(crate) fn plugin(app: &mut App) {
    app.add_phases::<Berkeley, _>((move_pacman, move_ghosts).chain());
}

fn move_pacman(mut boards: PlayingBoards<Berkeley>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        board.game.move_pacman(board.state, board.action, observe);
        apply(&board, events, &mut changes);
    }
}

fn move_ghosts(mut boards: PlayingBoards<Berkeley>, mut changes: MazeChanges) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        board.game.move_ghosts(board.state, board.dice, observe);
        apply(&board, events, &mut changes);
    }
}

fn apply(board: &PlayingBoard<Berkeley>, events: Vec<Event>, changes: &mut MazeChanges) {
    let PlayingBoard { entity, game, .. } = *board;
    let ghost = |index| Berkeley::ghost_piece(board.state, index);
    for event in events {
        match event {
            // Then `Caught` shows him, or `Cleared` has taken the ghosts off the board.
            Event::PacmanMoved if board.state.outcome == Some(Outcome::Loss) => {}
            Event::GhostChanged(_) if board.state.outcome == Some(Outcome::Win) => {}
            Event::PacmanMoved => changes.pieces.put(entity, game.pacman_piece(board.state)),
            Event::GhostChanged(index) => changes.pieces.put(entity, ghost(index)),
            Event::DotEaten(spot) => changes.eat_dot(entity, game.maze.cell(spot)),
            Event::CapsuleEaten(spot) => changes
                .pieces
                .remove(entity, art::capsule(game.maze.cell(spot)).id),
            Event::Caught => changes.catch_pacman(entity, game.pacman_piece(board.state)),
            Event::Cleared => {
                for index in 0..game.ghost_count {
                    changes.pieces.remove(entity, ghost(index).id);
                }
            }
        }
    }
}
