//! The size, the theme and the scenes of a lesson's film or slides.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::file::Lesson;
use crate::model::Error;
use crate::model::text::ranges;
use crate::scene::Theme;
use crate::share::export::Options;

/// Each field is a flag of `mazemind lesson`, and a keyword of Python's
/// `export_lesson`.
#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// The width and the height, in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = ranges::size, requires = "export")]
    pub size: Option<(u32, u32)>,
    /// A film's frames a second [default: 30, or 25 for a GIF]
    #[arg(long, value_name = "N", requires = "export")]
    pub fps: Option<u16>,
    /// Only scene A, or scenes A to B - 1, counted from 1
    #[arg(long, value_name = "A..B", value_parser = ranges::one_or_range, requires = "export")]
    pub scenes: Option<Range<usize>>,
    /// Use a white background
    #[arg(long, requires = "export")]
    pub light: bool,
}

impl Style {
    pub const USUAL_SIZE: (u32, u32) = (1920, 1080);

    pub(super) fn options(&self) -> Options {
        let (width, height) = self.size.unwrap_or(Self::USUAL_SIZE);
        Options {
            width,
            height: Some(height),
            frame_rate: self.fps,
            theme: Theme::light_if(self.light),
            ..Options::default()
        }
    }
}

impl Lesson {
    /// The indices of the scenes that `style` asks for.
    pub(super) fn chosen(&self, style: &Style) -> Result<Range<usize>, Error> {
        let count = self.scenes.len();
        match style.scenes.clone().unwrap_or(1..count + 1) {
            asked if asked.start >= 1 && asked.end <= count + 1 && !asked.is_empty() => {
                Ok(asked.start - 1..asked.end - 1)
            }
            _ => Err(Error::new(format!(
                "the lesson has {count} scenes; choose scenes within 1..{}",
                count + 1
            ))),
        }
    }
}
