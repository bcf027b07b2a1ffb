//! The entity that a game is played on, and setting its pieces when it is new or after a jump.

use bevy::prelude::*;

use super::pieces::PieceIndex;
use super::schedule::{FrameSet, TickSet};
use super::{PieceWriter, Tick};
use crate::run::{Player, Position, Run};

/// A run, and the position in it that the pieces show.
///
/// A [`Play`](super::Play) message advances it by a tick. [`Board::seek`] and [`Board::restore`]
/// change it at once, and its pieces follow in the next
/// [`MazemindSystems`](super::MazemindSystems).
#[derive(Component)]
#[require(PieceIndex)]
pub struct Board {
    pub(super) run: Run,
    pub(super) position: Position,
    outdated: Outdated,
    /// Whether the run has changed since the agents were last asked about it.
    pub(super) has_new_run: bool,
}

/// Which of a board's entities no longer match its position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outdated {
    Nothing,
    Pieces,
    PiecesAndTerrain,
}

impl Board {
    /// A board at the start of `run`.
    pub fn new(run: Run) -> Self {
        Self::at(run, 0)
    }

    /// A board after `tick` actions of `run`, or after its last if it has fewer.
    pub fn at(run: Run, tick: usize) -> Self {
        Self {
            position: run.position_at(tick),
            run,
            outdated: Outdated::PiecesAndTerrain,
            has_new_run: true,
        }
    }

    /// All that has been played, which after a rewind goes on past [`Board::position`].
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The position that the pieces show.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the run is over, and the board stands at its last tick.
    pub fn has_ended(&self) -> bool {
        self.position.tick() == self.run.len() && self.run.is_over()
    }

    /// Who is to move, unless the run ends here.
    pub fn mover(&self) -> Option<&Player> {
        let (seat, tick) = (self.position.player(), self.position.tick());
        (!self.has_ended()).then(|| self.run.player_at(seat, tick))
    }

    /// After a rewind, the action that was played from this position.
    pub fn recorded_action(&self) -> Option<char> {
        Some(self.run.ticks().get(self.position.tick())?.action)
    }

    /// Jumps to `tick` of the same run, or to its end if it is shorter.
    pub fn seek(&mut self, tick: usize) {
        let position = self.run.position_at(tick);
        if !position.shares_level_with(&self.position) {
            self.outdated = Outdated::PiecesAndTerrain;
        } else if self.outdated == Outdated::Nothing && !position.is_same_as(&self.position) {
            // A change of players keeps the position, and must not cut the pieces' motion short.
            self.outdated = Outdated::Pieces;
        }
        self.position = position;
    }

    /// Jumps to `tick` of another run. A piece that is in both positions keeps its entity.
    pub fn restore(&mut self, run: Run, tick: usize) {
        self.run = run;
        self.has_new_run = true;
        self.seek(tick);
    }
}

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

/// With this resource, the terrain of a board that has more cells gets no entities. The window paints
/// such terrain itself, since an entity takes hundreds of bytes and a maze may need a million.
#[derive(Resource)]
pub(crate) struct TerrainLimit {
    pub cells: f32,
}

impl TerrainLimit {
    pub fn is_exceeded_by(&self, board: &Board) -> bool {
        let size = board.position.picture().size();
        size.x * size.y > self.cells
    }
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

fn update_pieces(
    mut boards: Query<(Entity, &mut Board)>,
    limit: Option<Res<TerrainLimit>>,
    mut pieces: PieceWriter,
) {
    for (entity, mut board) in &mut boards {
        if board.outdated == Outdated::PiecesAndTerrain {
            let is_left_out = limit
                .as_ref()
                .is_some_and(|limit| limit.is_exceeded_by(&board));
            let terrain = if is_left_out {
                Vec::new()
            } else {
                board.position.picture().terrain()
            };
            pieces.replace_terrain(entity, terrain);
        }
        if board.outdated != Outdated::Nothing {
            pieces.show(entity, &board.position);
            board.outdated = Outdated::Nothing;
        }
    }
}
