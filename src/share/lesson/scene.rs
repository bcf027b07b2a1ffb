//! One scene of a lesson. This type is part of the lesson file's format.

use serde::{Deserialize, Serialize};

use super::cue::Cue;
use crate::Catalog;
use crate::model::Error;
use crate::run::{Comparison, MOST_TICKS, OverlaySwitches, Run};
use crate::scene::{Framing, Point};
use crate::search::views::{Panel, Topic};
use crate::share::export::{HOLDS, SPEEDS, check_range};
use crate::share::link::{self, Destination};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub title: String,
    #[serde(default)]
    pub text: String,
    /// Links as Share writes them, whose runs go side by side. The first gives the tick and the step.
    /// With none, the scene is a title card.
    #[serde(default)]
    pub show: Vec<String>,
    /// After any script, it plays by itself up to this tick, and through its search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play_to: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panel: Option<Panel>,
    #[serde(default, skip_serializing_if = "OverlaySwitches::is_empty")]
    pub overlays: OverlaySwitches,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camera: Option<FixedCamera>,
    /// Opens with a question on this topic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<Topic>,
    /// A multiple of the game's normal pace.
    #[serde(default = "normal_speed", skip_serializing_if = "is_normal_speed")]
    pub speed: f32,
    /// In a film, the seconds over which the scene before dissolves into this one.
    #[serde(default, skip_serializing_if = "is_cut")]
    pub fade: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<Cue>,
}

/// A zoom, and the point of the board in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Framing", deny_unknown_fields)]
pub struct FixedCamera {
    pub zoom: f32,
    pub x: f32,
    pub y: f32,
}

fn normal_speed() -> f32 {
    1.0
}

fn is_normal_speed(speed: &f32) -> bool {
    *speed == normal_speed()
}

fn is_cut(fade: &f32) -> bool {
    *fade == 0.0
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            title: String::new(),
            text: String::new(),
            show: Vec::new(),
            play_to: None,
            panel: None,
            overlays: OverlaySwitches::default(),
            camera: None,
            practice: None,
            speed: normal_speed(),
            fade: 0.0,
            script: Vec::new(),
        }
    }
}

impl Scene {
    /// More would leave the board no room.
    pub const LONGEST_TITLE: usize = 80;
    pub const LONGEST_TEXT: usize = 400;
    pub const LONGEST_CAPTION: usize = 200;
    pub const MOST_CUES: usize = 4000;
    pub const FADES: std::ops::RangeInclusive<f32> = 0.0..=10.0;

    /// What the window shows when it is given nothing else.
    pub fn welcome() -> Self {
        Self {
            text: "A* is digging for gems. Drop a rock in its way, step through its search, or open a lesson.".to_owned(),
            show: vec!["#game=cave&level=motherlode&agent=astar".to_owned()],
            ..Self::default()
        }
    }

    /// A scene with no words yet, of `runs` at `tick` and at a `step` of that tick's search.
    pub fn of(
        runs: &[Run],
        tick: usize,
        step: Option<u32>,
        catalog: &Catalog,
    ) -> Result<Self, Error> {
        let mut show = Vec::new();
        for run in runs {
            let (runs, view) = (std::slice::from_ref(run), link::View::default());
            show.push(link::write(runs, tick, step, &view, catalog)?);
        }
        Ok(Self {
            show,
            ..Self::default()
        })
    }

    pub fn is_card(&self) -> bool {
        self.show.is_empty()
    }

    pub fn has_captions(&self) -> bool {
        self.script
            .iter()
            .any(|cue| matches!(cue, Cue::Caption(text) if !text.is_empty()))
    }

    /// What the camera shows as the scene begins.
    pub fn framing(&self) -> Framing {
        let fixed = |FixedCamera { zoom, x, y }| Framing::Fixed(zoom, Point::new(x, y));
        self.camera.map_or(Framing::Automatic, fixed)
    }

    /// The runs, which may have yet to be played up to their tick. A title card has none.
    pub fn destination(&self, catalog: &Catalog) -> Result<Destination, Error> {
        let Some((first, others)) = self.show.split_first() else {
            return Ok(Destination::new(Vec::new(), None));
        };
        Comparison::check_count(self.show.len())?;
        let mut whole = link::read(first, catalog)?;
        for link in others {
            whole.runs.extend(link::read(link, catalog)?.runs);
        }
        Comparison::check(&whole.runs)?;
        Ok(whole)
    }

    /// Its [destination](Scene::destination), if all that can be checked without playing is right.
    pub(super) fn check(&self, catalog: &Catalog) -> Result<Destination, Error> {
        check_length("title", &self.title, Self::LONGEST_TITLE)?;
        check_length("text", &self.text, Self::LONGEST_TEXT)?;
        check_range("speed", self.speed, SPEEDS)?;
        check_range("fade", self.fade, Self::FADES)?;
        check_range("number of cues", self.script.len(), 0..=Self::MOST_CUES)?;
        self.framing().check()?;
        let needs_game = self.play_to.is_some() || self.practice.is_some();
        if self.is_card() && (needs_game || (self.title.is_empty() && self.text.is_empty())) {
            return Err(Error::new(
                "it shows no game; give it a link in `show`, or only words",
            ));
        }
        let destination = self.destination(catalog)?;
        for (number, cue) in (1..).zip(&self.script) {
            check_cue(cue, &destination.runs)
                .map_err(|error| error.within(format!("cue {number}")))?;
        }
        Ok(destination)
    }
}

fn check_cue(cue: &Cue, runs: &[Run]) -> Result<(), Error> {
    match *cue {
        Cue::Wait(seconds) => check_range("wait", seconds, HOLDS),
        Cue::Caption(ref text) => check_length("caption", text, Scene::LONGEST_CAPTION),
        _ if runs.is_empty() => Err(Error::new("a title card has only waits and captions")),
        Cue::Speed(speed) => check_range("speed", speed, SPEEDS),
        Cue::Play(tick) | Cue::Seek(tick) => check_range("tick", tick, 0..=MOST_TICKS),
        Cue::Set { side, seat, .. } => {
            check_range("side", side, 0..=runs.len() - 1)?;
            check_range("seat", seat, 0..=runs[side].setup().game.seats - 1)
        }
        Cue::Point(x, y) => {
            let size = runs[0].latest().picture().size();
            check_range("column", x, 0..=size.x.ceil() as i32 - 1)?;
            check_range("row", y, 0..=size.y.ceil() as i32 - 1)
        }
        _ => cue.framing().map_or(Ok(()), Framing::check),
    }
}

fn check_length(name: &str, text: &str, most: usize) -> Result<(), Error> {
    if text.chars().count() <= most {
        return Ok(());
    }
    Err(Error::new(format!(
        "its {name} is past the limit of {most} characters; shorten it, or split the scene"
    )))
}
