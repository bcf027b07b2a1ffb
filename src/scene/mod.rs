//! A picture as data. The window and the exporter paint the same pieces and marks.
//!
//! Lengths are in board units, where a cell is 1 x 1, x grows rightwards and y downwards. A board
//! is drawn straight on a dark or a light ground, so art must read on both.

mod banner;
mod ink;
mod mark;
pub(crate) mod maze;
mod overlay;
mod piece;
mod point;
mod raster;
mod tween;
mod view;

pub(crate) use banner::banner;
pub use ink::Ink;
pub(crate) use ink::Theme;
pub(crate) use mark::{Mark, Shape};
pub use overlay::{Glyph, Overlay};
pub(crate) use piece::{Art, Effect, Motion, Piece, PieceId};
pub(crate) use point::Point;
pub(crate) use raster::{crisp_scale, parse_svg};
pub(crate) use tween::Pose;
pub(crate) use view::{Brush, Click, Editing, Hotspot, Key, Look, View};
