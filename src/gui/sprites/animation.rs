//! The clock that moves a board's sprites between ticks.

use bevy::prelude::*;

use crate::ecs::{Board, MazemindSystems, TickPlayed};

pub fn plugin(app: &mut App) {
    let order = (MazemindSystems, SpriteSystems::Animate, SpriteSystems::Draw);
    app.configure_sets(Update, order.chain())
        .add_systems(Update, advance.in_set(SpriteSystems::Animate));
}

/// The systems of [`BoardSpritesPlugin`](super::BoardSpritesPlugin) in `Update`, in their order.
/// Both come after [`MazemindSystems`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpriteSystems {
    /// Each [`Animation`] advances, and effects start and age.
    Animate,
    /// The sprites are placed.
    Draw,
}

/// How a board's sprites move between ticks. Every board with a [`Placement`](super::Placement) has
/// one.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// A multiple of the game's usual pace.
    pub speed: f32,
    /// How far the pieces have moved through the last tick: 0 when it is played, and 1 once they
    /// have arrived. To keep time yourself, set it between the two [`SpriteSystems`].
    pub progress: f32,
}

impl Default for Animation {
    fn default() -> Self {
        Self {
            speed: 1.0,
            progress: 1.0,
        }
    }
}

impl Animation {
    /// The length of this frame in the board's ticks.
    pub(super) fn ticks(&self, board: &Board, time: &Time) -> f32 {
        time.delta_secs() * board.position().pace() * self.speed
    }
}

fn advance(
    mut boards: Query<(&Board, &mut Animation)>,
    mut ticks: MessageReader<TickPlayed>,
    time: Res<Time>,
) {
    for tick in ticks.read() {
        if let Ok((_, mut animation)) = boards.get_mut(tick.board) {
            animation.progress = 0.0;
        }
    }
    for (board, mut animation) in &mut boards {
        animation.progress = (animation.progress + animation.ticks(board, &time)).min(1.0);
    }
}
