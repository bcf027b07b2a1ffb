//! The entity that a game is played on.

use bevy::prelude::*;

use super::pieces::PieceIndex;
use crate::run::{Position, Run};

/// A run, and the position in it that the pieces show.
///
/// It changes only through the messages [`Play`](super::Play) and [`Restore`](super::Restore).
#[derive(Component)]
#[require(PieceIndex)]
pub struct Board {
    pub(super) run: Run,
    pub(super) position: Position,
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
}
