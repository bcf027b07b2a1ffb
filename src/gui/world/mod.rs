//! The live world: a board for each lane, and an entity for every tile, rock, gem, dot, monster,
//! ghost and avatar on it.
//!
//! A tick is a chain of systems, one for each rule phase. Each calls the game's own phase function
//! on the board's state, which is authoritative, and applies what changed to the entities. Nothing
//! here draws, so it runs on `MinimalPlugins`.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::Desk;
use crate::model::Phase;
use crate::run;
use crate::scene::{Piece, PieceId};

pub fn plugin(app: &mut App) {
    let tick = (
        begin_tick,
        move_avatar,
        move_enemies,
        drop_rocks,
        collect,
        settle,
    )
        .chain();
    app.add_systems(Update, (follow_session, tick).chain().in_set(WorldSystems));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorldSystems;

#[derive(Component)]
pub struct Board {
    /// The id of the lane that the board follows.
    pub lane: u64,
    state: run::Position,
    /// The action of the tick that the phase systems are to play.
    action: Option<char>,
    entities: FxHashMap<PieceId, Entity>,
    /// The pieces as the entities have them.
    pieces: Vec<Piece>,
}

/// The board that a piece is on. Pieces go when their board does.
#[derive(Component)]
#[relationship(relationship_target = Pieces)]
pub struct OnBoard(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = OnBoard, linked_spawn)]
pub struct Pieces(Vec<Entity>);

/// What an entity is (`now.id`), where it is, and where it was when the last tick began.
#[derive(Component)]
pub struct Thing {
    pub now: Piece,
    /// `None` if it appeared in that tick.
    pub before: Option<Piece>,
}

/// A piece that is gone from the state, and stays only until its effect is over.
#[derive(Component, Default)]
pub struct Leaving {
    pub age_in_ticks: f32,
}

type Things<'w, 's> = Query<'w, 's, &'static mut Thing>;
type Boards<'w, 's> = Query<'w, 's, (Entity, &'static mut Board)>;

/// Keeps a board for each lane, and brings it to the lane's tick or cues the tick that leads there.
fn follow_session(desk: Res<Desk>, mut boards: Boards, mut things: Things, mut commands: Commands) {
    let session = &desk.session;
    for (entity, mut board) in &mut boards {
        let Some(lane) = session.lanes().iter().find(|lane| lane.id == board.lane) else {
            commands.entity(entity).despawn();
            continue;
        };
        let tick = lane.position.tick();
        if board.state.tick() == tick {
            continue;
        }
        let cued = tick
            .checked_sub(1)
            .filter(|_| session.motion(lane).is_some() || tick < session.tick());
        board.action = cued.map(|last| lane.run.ticks()[last].action);
        if cued != Some(board.state.tick()) {
            board.state = lane.run.position_at(cued.unwrap_or(tick));
            for gone in board.apply(entity, &mut things, &mut commands) {
                commands.entity(gone).despawn();
            }
        }
    }
    for lane in session
        .lanes()
        .iter()
        .filter(|lane| boards.iter().all(|(_, board)| board.lane != lane.id))
    {
        let entity = commands.spawn_empty().id();
        commands.spawn_batch(lane.position.terrain().into_iter().map(move |tile| {
            (
                Thing {
                    now: tile,
                    before: Some(tile),
                },
                OnBoard(entity),
            )
        }));
        let (state, entities, pieces) = (lane.position.clone(), FxHashMap::default(), Vec::new());
        let mut board = Board {
            lane: lane.id,
            state,
            action: None,
            entities,
            pieces,
        };
        board.apply(entity, &mut things, &mut commands);
        commands.entity(entity).insert(board);
    }
}

fn begin_tick(boards: Query<(&Board, &Pieces)>, mut things: Things) {
    for (_, pieces) in boards.iter().filter(|(board, _)| board.action.is_some()) {
        let mut on_board = things.iter_many_mut(&pieces.0);
        while let Some(mut thing) = on_board.fetch_next() {
            if thing.before != Some(thing.now) {
                thing.before = Some(thing.now);
            }
        }
    }
}

fn move_avatar(boards: Boards, things: Things, commands: Commands) {
    play(Phase::MoveAvatar, boards, things, commands);
}

fn move_enemies(boards: Boards, things: Things, commands: Commands) {
    play(Phase::MoveEnemies, boards, things, commands);
}

fn drop_rocks(boards: Boards, things: Things, commands: Commands) {
    play(Phase::DropRocks, boards, things, commands);
}

fn collect(boards: Boards, things: Things, commands: Commands) {
    play(Phase::Collect, boards, things, commands);
}

fn settle(boards: Boards, things: Things, commands: Commands) {
    play(Phase::Settle, boards, things, commands);
}

fn play(phase: Phase, mut boards: Boards, mut things: Things, mut commands: Commands) {
    for (entity, mut board) in &mut boards {
        let Some(action) = board.action else { continue };
        board.state.run_phase(phase, action);
        for gone in board.apply(entity, &mut things, &mut commands) {
            commands.entity(gone).insert(Leaving::default());
        }
        board.action.take_if(|_| phase == Phase::Settle);
    }
}

impl Board {
    /// Moves and spawns entities to match the state, and gives those whose pieces are gone.
    fn apply(
        &mut self,
        board: Entity,
        things: &mut Things,
        commands: &mut Commands,
    ) -> Vec<Entity> {
        let pieces = self.state.pieces();
        if pieces == self.pieces {
            return Vec::new();
        }
        let mut unclaimed = std::mem::take(&mut self.entities);
        self.entities.reserve(pieces.len());
        for &piece in &pieces {
            let known = unclaimed.remove(&piece.id);
            if let Some(mut thing) = known
                .and_then(|entity| things.get_mut(entity).ok())
                .filter(|thing| thing.now != piece)
            {
                thing.now = piece;
            }
            let entity = known.unwrap_or_else(|| {
                commands
                    .spawn((
                        Thing {
                            now: piece,
                            before: None,
                        },
                        OnBoard(board),
                    ))
                    .id()
            });
            self.entities.insert(piece.id, entity);
        }
        self.pieces = pieces;
        unclaimed.into_values().collect()
    }
}

#[cfg(test)]
mod tests;
