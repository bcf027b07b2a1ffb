//! The cave's phases as systems.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Cave;
use super::layout::Spot;
use super::phases::{Event, Scratch};
use super::state::{DIRT, GEM};
use crate::ecs::{
    AddPhases, AvatarCaught, GemCollected, Phases, PieceWriter, PlayingBoard, PlayingBoards,
    RockLanded,
};
use crate::scene::{PieceId, PieceKind};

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

fn move_avatar(mut boards: PlayingBoards<Cave>, mut changes: Changes) {
    for board in boards.iter_mut() {
        let cave = board.game;
        cave.move_avatar(
            board.state,
            board.action,
            board.scratch,
            &mut changes.observer(),
        );
        changes.apply(&board);
    }
}

fn move_monsters(mut boards: PlayingBoards<Cave>, mut changes: Changes) {
    for board in boards.iter_mut() {
        let cave = board.game;
        cave.move_monsters(
            board.state,
            board.scratch,
            board.dice,
            &mut changes.observer(),
        );
        changes.apply(&board);
    }
}

fn drop_rocks(mut boards: PlayingBoards<Cave>, mut changes: Changes) {
    for board in boards.iter_mut() {
        let cave = board.game;
        cave.drop_rocks(board.state, board.scratch, &mut changes.observer());
        changes.apply(&board);
    }
}

fn collect_gems(mut boards: PlayingBoards<Cave>, mut changes: Changes) {
    for board in boards.iter_mut() {
        let cave = board.game;
        cave.collect_gems(board.state, board.scratch, &mut changes.observer());
        changes.apply(&board);
    }
}

fn resolve_collisions(mut boards: PlayingBoards<Cave>, mut changes: Changes) {
    for board in boards.iter_mut() {
        let cave = board.game;
        cave.resolve_collisions(board.state, board.scratch, &mut changes.observer());
        changes.apply(&board);
    }
}

/// Turns what a phase reports into changed entities and messages.
#[derive(SystemParam)]
struct Changes<'w, 's> {
    events: Local<'s, Vec<Event>>,
    pieces: PieceWriter<'w, 's>,
    collected: MessageWriter<'w, GemCollected>,
    landed: MessageWriter<'w, RockLanded>,
    caught: MessageWriter<'w, AvatarCaught>,
}

impl Changes<'_, '_> {
    fn observer(&mut self) -> impl FnMut(Event) {
        |event| self.events.push(event)
    }

    fn apply(&mut self, board: &PlayingBoard<Cave>) {
        for event in std::mem::take(&mut *self.events) {
            self.apply_one(board, event);
        }
    }

    fn apply_one(&mut self, board: &PlayingBoard<Cave>, event: Event) {
        let cave = board.game;
        match event {
            Event::AvatarActed | Event::ExitUsed => self.update_avatar(board),
            Event::AvatarCaught => {
                self.update_avatar(board);
                self.caught.write(AvatarCaught {
                    board: board.entity,
                    cell: cave.avatar(board.state),
                });
            }
            Event::MonsterMoved(index) => {
                let monster = cave.monster_piece(index, board.state.monster(index));
                self.pieces.put(board.entity, monster);
            }
            Event::MonsterVanished(index) => self.remove(board, PieceKind::Monster, index),
            Event::RockDropped(index) => self.update_dropped_rock(board, index),
            Event::Dug(spot) => {
                self.remove(board, PieceKind::Dirt, spot);
                self.update_dirt_around(board, spot);
                self.update_rocks_in_column(board, spot);
            }
            Event::GemAppeared(spot) => {
                self.pieces.put(board.entity, cave.gem_piece(spot));
                self.update_rocks_in_column(board, spot);
            }
            Event::GemsTaken { spot, count } => self.update_taken_gems(board, spot, count),
        }
    }

    fn remove(&mut self, board: &PlayingBoard<Cave>, kind: PieceKind, number: usize) {
        self.pieces.remove(board.entity, PieceId::new(kind, number));
    }

    fn update_avatar(&mut self, board: &PlayingBoard<Cave>) {
        match board.game.avatar_piece(board.state) {
            Some(avatar) => self.pieces.put(board.entity, avatar),
            None => self.remove(board, PieceKind::Avatar, 0),
        }
    }

    fn update_dropped_rock(&mut self, board: &PlayingBoard<Cave>, index: usize) {
        let rock = board.game.rock_piece(board.state, index);
        self.pieces.put(board.entity, rock);
        if !rock.is_falling {
            self.landed.write(RockLanded {
                board: board.entity,
                cell: rock.cell,
            });
        }
        // The rock above may now have room to follow.
        if let Some(above) = index.checked_sub(1) {
            self.pieces
                .put(board.entity, board.game.rock_piece(board.state, above));
        }
    }

    /// Whether they fall may depend on what has changed at `spot`.
    fn update_rocks_in_column(&mut self, board: &PlayingBoard<Cave>, spot: Spot) {
        for index in board.game.rocks_in_column(spot) {
            self.pieces
                .put(board.entity, board.game.rock_piece(board.state, index));
        }
    }

    /// Dirt crumbles on its open sides.
    fn update_dirt_around(&mut self, board: &PlayingBoard<Cave>, spot: Spot) {
        for neighbour in board.game.layout.neighbours(spot) {
            if board.state.has(neighbour, DIRT) {
                self.pieces
                    .put(board.entity, board.game.dirt_piece(board.state, neighbour));
            }
        }
    }

    fn update_taken_gems(&mut self, board: &PlayingBoard<Cave>, spot: Spot, count: u32) {
        for _ in 0..count {
            self.collected.write(GemCollected {
                board: board.entity,
                cell: board.game.layout.cell(spot),
            });
        }
        if !board.state.has(spot, GEM) {
            self.remove(board, PieceKind::Gem, spot);
            self.update_rocks_in_column(board, spot);
        }
        // These gems may have opened the exits.
        for exit in board.game.exit_pieces(board.state) {
            self.pieces.put(board.entity, exit);
        }
        self.update_avatar(board);
    }
}
