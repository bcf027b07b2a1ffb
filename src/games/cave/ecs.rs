//! The cave's phases as systems.

use bevy::prelude::*;
use itertools::Itertools;

use super::Cave;
use super::phases::{CaveEvent, Scratch};
use super::state::{DIRT, GEM, Monster};
use crate::ecs::{AddPhases, Phases, PieceWriter, PlayingBoard, PlayingBoards};
use crate::games::cave_common::pieces::LAMPLIGHT;
use crate::scene::{Incident, Piece, PieceId, PieceKind};

/// The cave's systems in the [`Tick`](crate::ecs::Tick) schedule, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The avatar turns, steps or swings the pickaxe.
    MoveAvatar,
    /// The crabs and butterflies wander.
    MoveMonsters,
    /// Rocks that nothing holds up drop a fifth of a cell.
    DropRocks,
    /// The avatar digs dirt and picks up gems.
    CollectGems,
    /// Monsters meet, the avatar is caught or leaves, and the game may end.
    ResolveCollisions,
}

impl Phases for Cave {
    type Scratch = Scratch;
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        move_avatar.in_set(Phase::MoveAvatar),
        move_monsters.in_set(Phase::MoveMonsters),
        drop_rocks.in_set(Phase::DropRocks),
        collect_gems.in_set(Phase::CollectGems),
        resolve_collisions.in_set(Phase::ResolveCollisions),
    );
    app.add_phases::<Cave, _>(systems.chain());
}

fn move_avatar(mut boards: PlayingBoards<Cave>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, _| {
        board
            .game
            .move_avatar(board.state, board.action, board.scratch);
    });
}

fn move_monsters(mut boards: PlayingBoards<Cave>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board
            .game
            .move_monsters(board.state, board.scratch, board.dice, observe);
    });
}

fn drop_rocks(mut boards: PlayingBoards<Cave>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board.game.drop_rocks(board.state, board.scratch, observe);
    });
}

fn collect_gems(mut boards: PlayingBoards<Cave>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board.game.collect_gems(board.state, board.scratch, observe);
    });
}

fn resolve_collisions(mut boards: PlayingBoards<Cave>, mut pieces: PieceWriter) {
    boards.play_phase(&mut pieces, apply, |board, observe| {
        board
            .game
            .resolve_collisions(board.state, board.scratch, observe);
    });
}

/// Turns the events that a phase reported into changed entities and messages.
fn apply(board: &PlayingBoard<Cave>, events: Vec<CaveEvent>, pieces: &mut PieceWriter) {
    let (entity, cave, state) = (board.entity, board.game, &*board.state);
    let put = |pieces: &mut PieceWriter, piece: Piece| pieces.put(entity, piece);
    let remove = |pieces: &mut PieceWriter, kind, number| {
        pieces.remove(entity, PieceId::new(kind, number));
    };
    // Whether a rock is `Falling` depends on the cells below it.
    let update_rocks_in_column = |pieces: &mut PieceWriter, spot| {
        for index in cave.rocks_in_column(spot) {
            put(pieces, cave.rock_piece(state, index));
        }
    };
    for event in events {
        match event {
            CaveEvent::AvatarCaught => {
                // The rock or the monster that caught him is drawn in a new place.
                update_rocks_in_column(pieces, state.avatar());
                for index in state.monsters().positions(Monster::is_alive) {
                    put(pieces, cave.monster_piece(state, index));
                }
                pieces.report(entity, Incident::AvatarCaught, cave.avatar(state));
            }
            CaveEvent::MonsterMoved(index) => put(pieces, cave.monster_piece(state, index)),
            CaveEvent::MonsterVanished(index) => remove(pieces, PieceKind::Monster, index),
            CaveEvent::RockDropped(index) => {
                let rock = cave.rock_piece(state, index);
                put(pieces, rock);
                if !rock.is_falling {
                    pieces.report(entity, Incident::RockLanded, rock.cell);
                }
                // The rock above may now have room to follow.
                if let Some(above) = index.checked_sub(1) {
                    put(pieces, cave.rock_piece(state, above));
                }
            }
            CaveEvent::Dug(spot) => {
                remove(pieces, PieceKind::Dirt, spot);
                // Dirt is drawn with crumbling edges on its open sides.
                for neighbour in cave.layout.neighbours(spot) {
                    if state.has(neighbour, DIRT) {
                        put(pieces, cave.dirt_piece(state, neighbour));
                    }
                }
                update_rocks_in_column(pieces, spot);
            }
            CaveEvent::GemAppeared(spot) => {
                put(pieces, cave.gem_piece(spot));
                update_rocks_in_column(pieces, spot);
            }
            CaveEvent::GemsTaken { spot, count } => {
                for _ in 0..count {
                    pieces.report(entity, Incident::GemCollected, cave.layout.cell(spot));
                }
                if !state.has(spot, GEM) {
                    remove(pieces, PieceKind::Gem, spot);
                    update_rocks_in_column(pieces, spot);
                }
                // These gems may have opened the exits.
                for exit in cave.exit_pieces(state) {
                    put(pieces, exit);
                }
            }
        }
    }
    // His pose depends on most of the phases: on the dirt ahead, the exit and the tick.
    let miner = cave.miner_pieces(state);
    if miner.is_none() || state.is_dead() {
        remove(pieces, PieceKind::Avatar, 0);
    }
    match miner {
        Some(both) => both.into_iter().for_each(|piece| put(pieces, piece)),
        None => remove(pieces, PieceKind::Scenery, LAMPLIGHT),
    }
}
