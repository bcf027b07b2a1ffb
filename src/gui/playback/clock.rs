//! Whether time passes, how fast, and how far it is into a tick or a replayed search.

/// The speeds on offer, as multiples of a game's pace. The last stands for as fast as possible.
pub const SPEEDS: [(f32, &str); 8] = [
    (0.1, "0.1×"),
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (16.0, "16×"),
    (1e7, "max"),
];
const NORMAL_SPEED: usize = 3;

pub struct Clock {
    pub is_playing: bool,
    /// Whether the end leads back to the start, as on the first screen.
    pub loops: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// Whether one tick is to be played although paused.
    pub step_wanted: bool,
    /// Ticks since the last one began, or `None` after a jump. Pieces move until it reaches 1, and
    /// effects linger after.
    pub motion: Option<f32>,
    /// Ticks that are due but unplayed, at speeds of more than one tick per frame.
    pub backlog: f32,
    /// The tick that the agents are fast-forwarding to, while they are.
    pub goal: Option<usize>,
    /// The tick at which a scene pauses by itself.
    pub stop_at: Option<usize>,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            is_playing: false,
            loops: false,
            speed: NORMAL_SPEED,
            step_wanted: false,
            motion: None,
            backlog: 0.0,
            goal: None,
            stop_at: None,
        }
    }
}

impl Clock {
    pub fn multiple(&self) -> f32 {
        SPEEDS[self.speed].0
    }

    pub fn is_tick_due(&self) -> bool {
        self.step_wanted || (self.is_playing && self.motion.is_none_or(|motion| motion >= 1.0))
    }

    /// Starts a tick, in a frame that lasts `ticks_per_frame` ticks.
    pub fn begin_tick(&mut self, ticks_per_frame: f32) {
        if !self.is_playing {
            self.motion = Some(0.0);
            return;
        }
        // Time left over from the last tick is carried on, so that the pace is even.
        let overshoot = self.motion.map_or(ticks_per_frame, |motion| motion - 1.0);
        self.motion = Some(overshoot.clamp(0.0, ticks_per_frame.min(1.0)));
        self.backlog += (ticks_per_frame - 1.0).max(0.0);
    }
}

pub struct SearchReplay {
    /// Whether a search that plans a whole route is replayed node by node before its first move.
    pub is_wanted: bool,
    /// How far the replay has got, while one is shown.
    pub step: Option<f32>,
    /// Whether the user asked to go through this tick's search. Any search can then be shown, and
    /// it stays on show at its last step.
    pub is_asked_for: bool,
}

impl Default for SearchReplay {
    fn default() -> Self {
        Self {
            is_wanted: true,
            step: Some(0.0),
            is_asked_for: false,
        }
    }
}

impl SearchReplay {
    /// Ends stepping. The search is then shown at `step`, or with `None` at its result.
    pub fn reset(&mut self, step: Option<f32>) {
        self.step = step;
        self.is_asked_for = false;
    }
}
