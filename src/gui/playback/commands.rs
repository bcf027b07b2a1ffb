//! What keys, buttons and lessons can ask of the playback.

use std::sync::Arc;

use bevy::prelude::Event;

use crate::model::{Level, Poke};
use crate::run::{GameKind, Player, Preset, Setup};
use crate::scene::Key;

/// Moves through time: through the ticks, and through the search of the tick being shown.
#[derive(Event)]
pub enum TransportCommand {
    Play,
    Pause,
    TogglePlaying,
    StepForward,
    StepBack,
    /// Pauses at this tick, or at the latest that every side has played.
    Seek(usize),
    /// Plays, and pauses at this tick.
    PlayTo(usize),
    /// Pauses at this tick, after the agents have played up to it out of sight.
    SkipTo(usize),
    /// An index into [`SPEEDS`](super::SPEEDS).
    SetSpeed(usize),
    Slower,
    Faster,
    ShowSearchStep(u32),
    /// Goes to the start of the search, unless the user is stepping through it already.
    ToggleStepping,
    /// Shows the search's result, even in the middle of a replay.
    EndStepping,
    LayerForward,
    LayerBack,
    ReplaySearches(bool),
}

/// Changes which runs are shown.
#[derive(Event)]
pub enum RunCommand {
    /// In the present game the players stay, and in another its first agent plays.
    PlayLevel(Arc<GameKind>, Level),
    Restart,
    /// The next bundled level, and after those a new generated one each time.
    NextLevel,
    /// Starts again with the present players.
    RestartOn(Setup),
    /// The same with another seed or other rules. On the same map, the user's changes to it stay.
    ChangeSetup(Setup),
    Compare,
    Focus(usize),
    KeepFocusedSide,
    RemoveFocusedSide,
    /// Changes the world of `side`, and of each other side in which that can be done.
    Poke {
        side: usize,
        poke: Poke,
        /// A drag crosses many cells that cannot be changed, so its errors are not shown.
        is_dragged: bool,
    },
}

/// Changes who plays on the focused side, or passes on a human's move.
#[derive(Event)]
pub enum PlayerCommand {
    Seat {
        /// The game that the player is for.
        game: &'static str,
        seat: usize,
        player: Player,
    },
    /// The same for a scene's script, whose settings are not remembered as the user's.
    SeatForScene {
        seat: usize,
        player: Player,
    },
    /// Seats a registered agent, as the user last set it.
    PickAgent {
        seat: usize,
        name: String,
    },
    ApplyPreset {
        seat: usize,
        preset: Preset,
    },
    /// Adds to the first whole-number parameter of the first agent.
    Nudge(i64),
    SwapSeats,
    /// Gives a seat to a human, or back. `None` means a human's seat, or else the mover's.
    ToggleControl(Option<usize>),
    Press(Key),
    /// The keyboard's repetition of a key that is held down.
    Repeat(Key),
    /// A press that turns the avatar and takes no step.
    Turn(Key),
    Hold(Option<Key>),
    /// The same for a button of the touch pad.
    Touch(Option<Key>),
    Click {
        side: usize,
        action: char,
    },
}
