//! How much time a frame adds to the playback and its effects.

use bevy::prelude::*;

use super::state::Playback;

/// What the frame that ends a rest counts as, in seconds.
const FRAME_AFTER_REST: f32 = 1.0 / 60.0;
/// The most seconds that one long frame among short ones counts as.
const LONGEST_STALL: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameTime>()
        .add_systems(PreUpdate, measure)
        .add_systems(Last, note_rest);
}

#[derive(Resource, Default)]
pub struct FrameTime {
    seconds: f32,
    /// The real length of the last frame, or 0 if it ended a rest.
    last_delta: f32,
    /// Whether the last frame left the playback with something to do.
    was_busy: bool,
}

impl FrameTime {
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// A slow machine's frames count in full, so that it keeps the game's pace. A single long one
    /// does not: the tab was hidden or the computer asleep, and the user has seen nothing of it.
    fn begin_frame(&mut self, delta: f32) {
        if self.was_busy {
            self.seconds = delta.min(LONGEST_STALL.max(2.0 * self.last_delta));
            self.last_delta = delta;
        } else {
            self.seconds = delta.min(FRAME_AFTER_REST);
            self.last_delta = 0.0;
        }
    }
}

fn measure(mut frame: ResMut<FrameTime>, time: Res<Time<Real>>) {
    frame.begin_frame(time.delta_secs());
}

fn note_rest(mut frame: ResMut<FrameTime>, playback: Playback) {
    frame.was_busy = playback.is_busy();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted<const N: usize>(was_busy: bool, deltas: [f32; N]) -> [f32; N] {
        let mut frame = FrameTime {
            was_busy,
            ..default()
        };
        deltas.map(|delta| {
            frame.begin_frame(delta);
            frame.seconds()
        })
    }

    #[test]
    fn slow_frames_count_in_full_but_a_stall_or_a_rest_does_not() {
        assert_eq!(counted(true, [0.2, 0.4, 0.7, 0.6]), [0.2, 0.4, 0.7, 0.6]);
        assert_eq!(counted(true, [0.02, 600.0, 0.02]), [0.02, 0.25, 0.02]);
        assert_eq!(counted(false, [30.0, 30.0]), [FRAME_AFTER_REST; 2]);
    }
}
