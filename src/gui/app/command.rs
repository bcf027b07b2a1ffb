//! Everything that a key, a button, a link or a lesson can ask of the window.
//!
//! A command says what the user wants, and assumes nothing about the state that it will meet: one
//! that no longer applies does nothing.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::Event;

use crate::Catalog;
use crate::lab::Study;
use crate::model::{Error, Level, Poke};
use crate::run::{GameKind, Player, Preset, Run, Setup};
use crate::scene::{Key, Theme};
use crate::search::views::{Exercise, Panel, Topic};
use crate::share::export::Format;
use crate::share::lesson::{Lesson, Scene, Start};
use crate::share::link::Destination;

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

    /// An index into the speeds on offer.
    SetSpeed(usize),
    Slower,
    Faster,

    // The search of the tick being shown.
    ShowSearchStep(u32),
    ToggleStepping,
    LayerForward,
    LayerBack,
    ReplaySearches(bool),
    Practise(Topic),
    Answer(String),
    NewProblem(Topic),

    // Lessons.
    /// Presents a lesson that came from a file, and offers it for editing.
    OpenLesson(Lesson),
    ShowScene(Arc<Lesson>, usize),
    NextScene,
    PreviousScene,
    RestoreScene,
    CloseLesson,
    ShareLesson,
    AddScene,
    /// Adds the scenes of the lesson being presented to the user's own.
    CopyScenes,
    OpenLessonDraft,

    // What is played.
    Open(Opening),
    /// Opens once the agents have played up to the opening's tick.
    Prepare(Opening),
    GoTo(Start),
    /// In the present game the players stay, and in another its first agent plays.
    PlayLevel(Arc<GameKind>, Level),
    Restart,
    /// Starts again with the present players.
    RestartOn(Box<Setup>),

    Compare,
    Focus(usize),
    KeepFocusedSide,
    RemoveFocusedSide,
    /// Changes the world of `side`, and of each other side in which that can be done.
    Poke {
        side: usize,
        poke: Poke,
        /// A stroke crosses many cells that cannot be changed, and they are worth no message.
        is_dragged: bool,
    },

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
    ExportExercise(Exercise),
    Share,
    /// Offers this fragment, which is of a lesson.
    ShareLink(String),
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
    Present,
    ShowPanel(Option<Panel>),
    /// From none to why this move, to the search, and back to none.
    NextPanel,
    Notify(Result<String, Error>),
    ClearNotice,
    /// Quits, once the user has said what is to become of unsaved work.
    AskToQuit,
    /// The same, once the drawing is dealt with.
    AskAboutLesson,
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

/// One run, or up to four side by side, and how they are first shown.
#[derive(Clone)]
pub struct Opening {
    pub runs: Vec<Run>,
    pub tick: usize,
    pub is_playing: bool,
    /// Whether the end leads back to the start.
    pub loops: bool,
    /// The step of the tick's search to show.
    pub step: Option<u32>,
    /// The scene of a lesson that it is, from which each plugin takes its own part.
    pub scene: Option<Arc<Scene>>,
}

impl Opening {
    /// Plays `runs` from their first tick.
    pub fn of(runs: Vec<Run>) -> Self {
        Self {
            runs,
            tick: 0,
            is_playing: true,
            loops: false,
            step: None,
            scene: None,
        }
    }

    /// Without a tick, play begins.
    pub fn at(destination: Destination) -> Self {
        Self {
            tick: destination.tick.unwrap_or(0),
            step: destination.step,
            is_playing: destination.tick.is_none(),
            ..Self::of(destination.runs)
        }
    }

    pub fn of_scene(scene: &Scene, catalog: &Catalog) -> Result<Self, Error> {
        Ok(Self {
            is_playing: scene.play_to.is_some(),
            scene: Some(Arc::new(scene.clone())),
            ..Self::at(scene.destination(catalog)?)
        })
    }
}

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    LoadPreset {
        seat: usize,
    },
    SaveRuns(Vec<Run>),
    SaveLesson,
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
            Self::SaveRuns(runs) if runs.len() > 1 => Some(("comparison", "ron")),
            Self::SaveRuns(_) => Some(("run", "ron")),
            Self::SaveLesson => Some(("lesson", "ron")),
            Self::SavePreset(_) => Some(("preset", "ron")),
            Self::SaveStudy(_) => Some(("study", "ron")),
            Self::SaveLevel { name, extension } => Some((name, extension)),
            Self::Export(format) => Some(("run", format.extension())),
        }
    }
}
