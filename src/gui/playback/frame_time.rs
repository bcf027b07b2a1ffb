//! Caps the time that one frame adds to Bevy's `Time`, by which the playback and its effects run.

use std::time::Duration;

use bevy::prelude::*;

use super::state::Playback;

/// What the first frame after an idle spell counts as.
const FRAME_AFTER_IDLING: Duration = Duration::from_micros(16_667);
/// The most that one long frame among short ones counts as.
const LONGEST_STALL: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.add_systems(Last, cap_next_frame);
}

/// The cap on the frame that follows one of length `delta`. `is_busy` says whether that frame left
/// the playback with something to do, and `was_busy` whether the one before it did.
///
/// A slow machine's frames count in full, so that it keeps the game's pace. A single long one
/// does not: the tab was hidden or the computer asleep, and the user has seen nothing of it.
fn cap_after(delta: Duration, was_busy: bool, is_busy: bool) -> Duration {
    match (was_busy, is_busy) {
        (true, true) => LONGEST_STALL.max(2 * delta),
        (false, true) => LONGEST_STALL,
        (_, false) => FRAME_AFTER_IDLING,
    }
}

fn cap_next_frame(
    playback: Playback,
    real: Res<Time<Real>>,
    mut time: ResMut<Time<Virtual>>,
    mut was_busy: Local<bool>,
) {
    let is_busy = playback.is_busy();
    time.set_max_delta(cap_after(real.delta(), *was_busy, is_busy));
    *was_busy = is_busy;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What frames of these lengths, in milliseconds, count as.
    fn counted<const N: usize>(is_busy: bool, frames: [u64; N]) -> [u128; N] {
        let mut most = cap_after(Duration::ZERO, false, is_busy);
        frames.map(Duration::from_millis).map(|delta| {
            let most = std::mem::replace(&mut most, cap_after(delta, is_busy, is_busy));
            delta.min(most).as_millis()
        })
    }

    #[test]
    fn slow_frames_count_in_full_but_a_stall_or_a_rest_does_not() {
        assert_eq!(counted(true, [200, 400, 700, 600]), [200, 400, 700, 600]);
        assert_eq!(counted(true, [20, 600_000, 20]), [20, 250, 20]);
        assert_eq!(counted(false, [30_000, 30_000]), [16, 16]);
    }
}
