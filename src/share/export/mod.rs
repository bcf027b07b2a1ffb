//! Runs as pictures and animations, painted on the CPU. No display or GPU is needed and no frame is
//! dropped.

mod animation;
mod area;
mod frame;
mod gif;
mod layout;
mod legend;
mod lettering;
mod mp4;
mod options;
mod paint;
mod panel;
mod pixels;
mod playback;
mod signature;
mod svg;
#[cfg(test)]
mod tests;
mod write;

pub use options::{Format, HOLDS, Options, SPEEDS, WIDTHS, solution_path};
pub use signature::{add_png_comment, has_png_comment};
pub use write::{export, output, pixels, to_bytes};
