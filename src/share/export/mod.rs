//! Runs as pictures and films, painted on the CPU. No display or GPU is needed and no frame is
//! dropped.
//!
//! A [`Film`] says what is shown. `animation.rs` turns it into frames, which are data; `paint.rs`
//! turns those into pixels; and the [`Projector`] hands them to an encoder one at a time.

mod animation;
mod area;
mod ffmpeg;
mod film;
mod frame;
mod gif;
mod layout;
mod legend;
mod lettering;
mod options;
mod paint;
mod panel;
mod pixels;
mod playback;
mod projector;
mod request;
mod scoreboard;
mod signature;
mod slider;
mod stamps;
mod subtitles;
mod svg;
#[cfg(test)]
mod tests;
mod write;

pub use film::{Clip, Film, Shot};
pub use options::{
    FRAME_RATES, Format, HOLDS, Options, SPEEDS, WIDTHS, check_range, limited_speed, solution_path,
};
#[cfg(target_arch = "wasm32")]
pub use projector::Projector;
pub use request::Request;
pub use signature::{add_png_comment, has_png_comment};
pub use subtitles::SUBTITLES;
pub use write::{encode, export, output, pixels, to_bytes};
