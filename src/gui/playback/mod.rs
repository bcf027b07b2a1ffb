//! What the window is showing: one run, or up to four in lockstep, and the tick that it stands at.
//!
//! The decision shown at a tick is the one made in that tick's state. It is played only when time
//! moves on, so a paused user sees what a change would do.

mod clock;
mod commands;
mod description;
mod frame_time;
mod handlers;
mod highlights;
mod history;
mod input;
mod opening;
mod preparation;
mod runs;
mod search;
mod side;
mod state;
mod ticks;
mod transport;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

pub use self::clock::SPEEDS;
pub use self::commands::{PlayerCommand, RunCommand, TransportCommand};
pub use self::description::result_of;
pub use self::history::{History, HistoryCommand, has_users_work};
pub use self::opening::{Opening, RunsChanging, SceneLeft};
pub use self::preparation::{Preparation, PreparationCommand};
pub use self::side::{ShownSearch, Side};
pub use self::state::Playback;
pub use self::ticks::PlaybackSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        state::plugin,
        ticks::plugin,
        frame_time::plugin,
        history::plugin,
    ))
    .add_plugins((handlers::plugin, preparation::plugin));
}

/// Spawns the first sides, so that every later system and command finds at least one.
pub fn start(world: &mut World, opening: Opening) {
    let open = |In(opening), mut playback: Playback| playback.open(opening);
    world
        .run_system_once_with(open, opening)
        .expect("the plugin is added");
}
