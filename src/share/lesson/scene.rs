//! One scene of a lesson. This type is part of the lesson file's format.

use serde::{Deserialize, Serialize};

use crate::Catalog;
use crate::model::Error;
use crate::run::{Comparison, OverlaySwitches, Run};
use crate::scene::Framing;
use crate::search::views::{Panel, Topic};
use crate::share::link::{self, Destination};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub title: String,
    #[serde(default)]
    pub text: String,
    /// Links as Share writes them, whose runs go side by side. The first gives the tick and the step.
    pub show: Vec<String>,
    /// Plays by itself up to this tick, and through its search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play_to: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panel: Option<Panel>,
    #[serde(default, skip_serializing_if = "OverlaySwitches::is_empty")]
    pub overlays: OverlaySwitches,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camera: Option<Framing>,
    /// Opens with a question on this topic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<Topic>,
}

impl Scene {
    /// More would leave the board no room.
    pub const LONGEST_TITLE: usize = 80;
    pub const LONGEST_TEXT: usize = 400;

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
            show.push(link::write(std::slice::from_ref(run), tick, step, catalog)?);
        }
        Ok(Self {
            show,
            ..Self::default()
        })
    }

    /// The runs, which may have yet to be played up to their tick.
    pub fn destination(&self, catalog: &Catalog) -> Result<Destination, Error> {
        Comparison::check_count(self.show.len())?;
        let mut whole = link::read(&self.show[0], catalog)?;
        for link in &self.show[1..] {
            whole.runs.extend(link::read(link, catalog)?.runs);
        }
        Comparison::check(&whole.runs)?;
        Ok(whole)
    }

    pub(super) fn check(&self, catalog: &Catalog) -> Result<(), Error> {
        for (name, text, most) in [
            ("title", &self.title, Self::LONGEST_TITLE),
            ("text", &self.text, Self::LONGEST_TEXT),
        ] {
            if text.chars().count() > most {
                return Err(Error::new(format!(
                    "its {name} is past the limit of {most} characters; shorten it, or split the scene"
                )));
            }
        }
        if self.camera.is_some_and(|camera| !camera.is_valid()) {
            let most = Framing::GREATEST_ZOOM;
            return Err(Error::new(format!(
                "its camera needs a zoom from 1 to {most}, and a point of the board"
            )));
        }
        self.destination(catalog).map(drop)
    }
}
