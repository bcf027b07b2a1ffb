//! The cues of a scene's script. This type is part of the lesson file's format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::Poke;
use crate::model::text::round_to;
use crate::run::OverlaySwitches;
use crate::scene::{Framing, Point};
use crate::search::views::Panel;

/// One thing that happens in a scene. Only the first three take time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Cue {
    /// Plays up to this tick.
    Play(usize),
    /// Goes through this tick's search, up to this step.
    Search(u32),
    /// Stands still for this many seconds.
    Wait(f32),
    /// Jumps to this tick.
    Seek(usize),
    /// Jumps to this step of the tick's search.
    Step(u32),
    /// What follows plays at this multiple of the scene's speed.
    Speed(f32),
    /// Changes parameters from this tick on. Sides and seats count from 0.
    Set {
        values: BTreeMap<String, String>,
        #[serde(default, skip_serializing_if = "is_first")]
        side: usize,
        #[serde(default, skip_serializing_if = "is_first")]
        seat: usize,
    },
    /// Changes the world, on each side where that can be done.
    Poke(Poke),
    /// It stays until the next one. It also takes the pointer away.
    Caption(String),
    /// Points at the cell with this column and row.
    Point(i32, i32),
    /// Follows the avatar, at a zoom that is easy to read.
    Follow,
    /// Follows the avatar at this zoom, where 1 shows the whole board.
    Zoom(f32),
    /// A zoom, and the x and y of the point in the middle.
    ZoomAt(f32, f32, f32),
    Panel(Option<Panel>),
    /// `None` hides them all.
    Overlays(Option<OverlaySwitches>),
}

fn is_first(index: &usize) -> bool {
    *index == 0
}

impl Cue {
    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Search(_) | Self::Wait(_))
    }

    /// What it asks of the camera, if anything.
    pub fn framing(&self) -> Option<Framing> {
        match *self {
            Self::Follow => Some(Framing::CloseUp),
            Self::Zoom(zoom) => Some(Framing::Following(zoom)),
            Self::ZoomAt(zoom, x, y) => Some(Framing::Fixed(zoom, Point::new(x, y))),
            _ => None,
        }
    }

    /// The cue that asks for `framing`. A scene begins with the automatic one, which needs none.
    pub fn of_framing(framing: Framing) -> Option<Self> {
        match framing {
            Framing::Automatic => None,
            Framing::CloseUp => Some(Self::Follow),
            Framing::Following(zoom) => Some(Self::Zoom(hundredths(zoom))),
            Framing::Fixed(zoom, Point { x, y }) => {
                Some(Self::ZoomAt(hundredths(zoom), hundredths(x), hundredths(y)))
            }
        }
    }
}

/// Further digits would only make the file hard to read.
pub fn hundredths(number: f32) -> f32 {
    round_to(number.into(), 100.0) as f32
}
