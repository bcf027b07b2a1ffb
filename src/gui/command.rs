//! Everything that a key, a button or a demo can ask of the window.
//!
//! A command says what the user wants, and assumes nothing about the state that it will meet: one
//! that no longer applies does nothing.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::Event;

use crate::export::Format;
use crate::lab::Study;
use crate::link::Destination;
use crate::model::{Error, Level};
use crate::run::{GameKind, Player, Preset, Run, Setup};
use crate::scene::{Key, Theme};

/// Seats are those of the side that has the focus.
#[derive(Event)]
pub enum Command {
    // Time.
    Play,
    Pause,
    TogglePlaying,
    StepForward,
    StepBack,
    /// Pauses at this tick, or as near as every side has played.
    Seek(usize),
    ShowSearchStep(u32),
    ReplaySearches(bool),
    /// An index into the speeds on offer.
    SetSpeed(usize),
    Slower,
    Faster,

    // What is played.
    Open(Opening),
    /// Opens once the agents have played up to the opening's tick.
    Prepare(Opening),
    GoTo(Destination),
    /// In the present game the players stay, and in another its first agent plays.
    PlayLevel(Arc<GameKind>, Level),
    Restart,
    /// Starts again with the present players.
    RestartOn(Box<Setup>),
    /// Goes back to this entry of the history.
    Reopen(usize),
    ShowDemo(usize),
    NextDemo,
    Compare,
    Focus(usize),
    KeepFocusedSide,

    // Who plays.
    Seat {
        /// The game that the player is for.
        game: &'static str,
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
    /// Gives a seat to a person, or back. With none named, it is a person's or else the mover's.
    ToggleControl(Option<usize>),
    Press(Key),
    Hold(Option<Key>),
    Click {
        side: usize,
        action: char,
    },

    // Dialogs and files.
    OpenExport,
    Share,
    OpenTuner {
        seat: usize,
    },
    CheckHeuristic {
        seat: usize,
    },
    ToggleKeyList,
    ChooseFile(Purpose),
    UseFile(PathBuf, Purpose),
    SaveRun,
    OpenStudy(Box<Study>),

    // The editor.
    OpenEditor,
    Edit(Arc<GameKind>, Level),
    SaveDrawing,
    Undo,
    Redo,

    // Preferences.
    /// Takes the preferences from this file, and keeps them there from now on.
    LoadPreferences(PathBuf),
    SetTheme(Theme),
    ToggleTheme,
    SetTextSize(f32),
    SetSite(String),
    ToggleOverlays,
    SwitchOverlay {
        name: String,
        is_shown: bool,
    },
    RememberSettings {
        game: &'static str,
        player: Player,
    },

    // The window.
    Show(View),
    TogglePresentation,
    Notify(Result<String, Error>),
    ClearNotice,
    /// Quits, once the user has said what is to become of unsaved work.
    AskToQuit,
    Quit,
}

impl Command {
    /// The command that `result` allows, or else one that shows its error.
    pub fn or_notice(result: Result<Self, Error>) -> Self {
        result.unwrap_or_else(|error| Self::Notify(Err(error)))
    }

    pub fn restart_on(setup: Result<Setup, Error>) -> Self {
        Self::or_notice(setup.map(|setup| Self::RestartOn(Box::new(setup))))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Watch,
    Lab,
    Editor,
}

/// One run, or two side by side, and how they are first shown.
#[derive(Clone)]
pub struct Opening {
    pub runs: Vec<Run>,
    pub tick: usize,
    pub is_playing: bool,
    /// Whether the end leads back to the start.
    pub loops: bool,
    /// What a demo teaches.
    pub lesson: Option<&'static str>,
}

impl Opening {
    /// Plays `runs` from their first tick.
    pub fn of(runs: Vec<Run>) -> Self {
        Self {
            runs,
            tick: 0,
            is_playing: true,
            loops: false,
            lesson: None,
        }
    }
}

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    LoadPreset {
        seat: usize,
    },
    SaveRun(Box<Run>),
    SavePreset(Preset),
    SaveStudy(Box<Study>),
    SaveLevel {
        name: String,
        extension: &'static str,
    },
    Report,
    Export(Format),
}

impl Purpose {
    /// The stem and ending that are offered, if a file is to be written.
    pub fn saved_as(&self) -> Option<(&str, &'static str)> {
        match self {
            Self::Open | Self::LoadPreset { .. } | Self::Report => None,
            Self::SaveRun(_) => Some(("run", "ron")),
            Self::SavePreset(_) => Some(("preset", "ron")),
            Self::SaveStudy(_) => Some(("study", "ron")),
            Self::SaveLevel { name, extension } => Some((name, extension)),
            Self::Export(format) => Some(("run", format.extension())),
        }
    }
}
