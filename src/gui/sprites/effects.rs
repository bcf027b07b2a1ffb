//! A piece that has left its board lingers as an entity of its own, to fade or burst.

use bevy::prelude::*;

use crate::ecs::PieceRemoved;
use crate::gui::playback::{FrameTime, Playback, PlaybackSystems};
use crate::scene::{Mark, Piece, Pose};

pub fn plugin(app: &mut App) {
    let systems = (start_effects, age_effects).chain().in_set(EffectSystems);
    app.add_systems(Update, systems.after(PlaybackSystems));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EffectSystems;

#[derive(Component)]
pub struct Leaving {
    pub board: Entity,
    piece: Piece,
    age_in_ticks: f32,
    /// From 0 to 1.
    progress: f32,
}

impl Leaving {
    pub fn pose(&self) -> Pose {
        self.piece.leaving_pose(self.progress)
    }

    pub fn sparks(&self) -> Vec<Mark> {
        self.piece.sparks(self.progress)
    }
}

fn start_effects(mut removals: MessageReader<PieceRemoved>, mut commands: Commands) {
    for removed in removals.read() {
        commands.spawn(Leaving {
            board: removed.board,
            piece: removed.piece,
            age_in_ticks: 0.0,
            progress: 0.0,
        });
    }
}

fn age_effects(
    mut effects: Query<(Entity, &mut Leaving)>,
    playback: Playback,
    frame: Res<FrameTime>,
    mut commands: Commands,
) {
    let pace = playback.setup().game.look.pace;
    let ticks = frame.seconds() * playback.ticks_per_second();
    for (entity, mut leaving) in &mut effects {
        leaving.age_in_ticks += ticks;
        leaving.progress = leaving.piece.leaving_progress(leaving.age_in_ticks, pace);
        if leaving.progress >= 1.0 || playback.sides().all(|side| side.entity != leaving.board) {
            commands.entity(entity).despawn();
        }
    }
}
