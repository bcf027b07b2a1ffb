//! What can be asked of an export, and its limits.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::model::Error;
use crate::model::text::find_named;
use crate::run::{OverlaySwitches, Run};
use crate::scene::{Framing, Overlay, Point, Theme, check_letters};
use crate::search::record::{Positions, Record};
use crate::search::views::{Exercise, Panel};

pub const WIDTHS: RangeInclusive<u32> = 120..=4096;
pub const SPEEDS: RangeInclusive<f32> = 0.05..=100.0;
pub const HOLDS: RangeInclusive<f32> = 0.0..=60.0;
pub const FRAME_RATES: RangeInclusive<u16> = 1..=60;

/// The nearest speed that a film can have.
pub fn limited_speed(speed: f32) -> f32 {
    speed.clamp(*SPEEDS.start(), *SPEEDS.end())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Gif,
    Mp4,
    Webm,
    Png,
    Svg,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Gif, Self::Mp4, Self::Webm, Self::Png, Self::Svg];

    pub fn extension(self) -> &'static str {
        ["gif", "mp4", "webm", "png", "svg"][self as usize]
    }

    pub fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = find_named("file ending", &extension, &Self::ALL, |format| {
            format.extension()
        });
        format
            .copied()
            .map_err(|error| error.within(path.display()))
    }

    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    /// The rate that was `asked` for, or else the usual one. Viewers slow down a GIF that has over
    /// 50 frames a second.
    pub fn frame_rate(self, asked: Option<u16>) -> u16 {
        match self {
            Self::Gif => asked.unwrap_or(25).min(50),
            _ => asked.unwrap_or(30),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// An animation plays these ticks, or all. A still shows the first of them, or the end of the
    /// run.
    pub ticks: Option<Range<usize>>,
    /// Shows these steps of the search at the first tick, and plays no move. A still shows the
    /// first.
    pub steps: Option<Range<u32>>,
    pub width: u32,
    /// `None` is as tall as the boards and the lettering need.
    pub height: Option<u32>,
    /// `None` is the format's usual one.
    pub frame_rate: Option<u16>,
    pub title: String,
    /// A few words under the title.
    pub text: String,
    /// A caption under the boards.
    pub subtitle: String,
    /// The point of the board that an arrow points at.
    pub pointer: Option<Point>,
    /// What stands beside each board.
    pub panel: Option<Panel>,
    pub camera: Framing,
    /// Whether a search that makes a whole plan is shown node by node before its first move.
    pub replays_searches: bool,
    /// A question whose answer the picture must not give away.
    pub exercise: Option<Exercise>,
    /// A multiple of the game's normal pace.
    pub speed: f32,
    /// `None` leaves out the overlays and their legend.
    pub overlays: Option<OverlaySwitches>,
    /// Whether the players and the figures are shown.
    pub caption: bool,
    pub theme: Theme,
    /// The seconds for which the last frame stays.
    pub hold: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ticks: None,
            steps: None,
            width: 780,
            height: None,
            title: String::new(),
            text: String::new(),
            panel: None,
            camera: Framing::Automatic,
            replays_searches: true,
            frame_rate: None,
            subtitle: String::new(),
            pointer: None,
            exercise: None,
            speed: 1.0,
            overlays: None,
            caption: true,
            theme: Theme::Dark,
            hold: 1.5,
        }
    }
}

impl Options {
    /// The ticks to play, which are none for a still.
    pub fn ticks_to_play(&self, runs: &[Run], format: Format) -> Result<Range<usize>, Error> {
        let length = runs.iter().map(Run::len).max().unwrap_or(0);
        match self.ticks.clone() {
            None if self.steps.is_some() => Ok(0..0),
            None if format.is_still() => Ok(length..length),
            None => Ok(0..length),
            // The state at the end can be named too, though no action follows it.
            Some(ticks) if ticks.end > length + 1 => Err(Error::new(format!(
                "the run has {length} ticks; choose ticks within 0..{}",
                length + 1
            ))),
            Some(ticks) if format.is_still() || self.steps.is_some() => {
                Ok(ticks.start..ticks.start)
            }
            Some(ticks) => Ok(ticks.start..ticks.end.min(length)),
        }
    }

    /// These options with the overlays of `switches`, if they were asked for. The steps of a search
    /// are drawn as overlays, so they always have them.
    pub fn with_overlays(self, are_asked_for: bool, switches: OverlaySwitches) -> Self {
        let overlays = (are_asked_for || self.steps.is_some()).then_some(switches);
        Self { overlays, ..self }
    }

    /// The options of two stills: `exercise` as a question, and its solution.
    pub fn sheets(&self, record: &Record, exercise: &Exercise) -> [Self; 2] {
        let sheet = |step: u32, text: String| Self {
            steps: Some(step..step + 1),
            text,
            panel: (record.style.positions != Positions::Tree).then_some(Panel::Search),
            overlays: Some(self.overlays.clone().unwrap_or_default()),
            ..self.clone()
        };
        let question = sheet(exercise.step(), exercise.question(record));
        [
            Self {
                exercise: Some(exercise.clone()),
                ..question
            },
            sheet(exercise.solution_step(record), exercise.solution(record)),
        ]
    }

    pub(super) fn shows(&self, overlay: &Overlay) -> bool {
        self.overlays
            .as_ref()
            .is_some_and(|switches| switches.shows(overlay))
    }

    /// What goes in a file of captions.
    pub(super) fn spoken(&self) -> &str {
        if self.subtitle.is_empty() {
            &self.text
        } else {
            &self.subtitle
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        check_range("width", self.width, WIDTHS)?;
        if let Some(height) = self.height {
            check_range("height", height, WIDTHS)?;
        }
        if let Some(frame_rate) = self.frame_rate {
            check_range("frame rate", frame_rate, FRAME_RATES)?;
        }
        self.camera.check()?;
        for text in [&self.title, &self.text, &self.subtitle] {
            check_letters(text)?;
        }
        check_range("speed", self.speed, SPEEDS)?;
        check_range("hold", self.hold, HOLDS)
    }
}

/// Where the solution goes of the exercise that is written to `path`.
pub fn solution_path(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-solution.");
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

pub fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::new(format!(
        "the {name} must be from {least} to {most}, not {value}"
    )))
}
