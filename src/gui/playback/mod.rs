//! What the window is showing: one run, or up to four in lockstep, and the tick that it stands at.
//!
//! The decision shown at a tick is the one made in that tick's state. It is played only when time
//! moves on, so a paused user sees what a change would do.

mod boards;
mod clock;
mod commands;
mod frame_time;
mod highlights;
mod history;
mod input;
mod links;
mod preparation;
mod runs;
mod search;
mod side;
mod state;
mod ticks;
mod transport;

use bevy::prelude::*;

pub use self::boards::PlaybackSystems;
pub use self::clock::SPEEDS;
pub use self::frame_time::FrameTime;
pub use self::history::History;
pub use self::preparation::Preparation;
pub use self::side::Side;
pub use self::state::Playback;

pub fn plugin(app: &mut App) {
    app.add_plugins((boards::plugin, frame_time::plugin, history::plugin))
        .add_plugins((links::plugin, preparation::plugin))
        .add_observer(commands::obey);
}
