//! A picture as data. The window and the exporter paint the same pieces and marks.
//!
//! Lengths are in board units, where a cell is 1 x 1, x grows rightwards and y downwards. A board
//! is drawn straight on a dark or a light background, so art must be legible on both.

mod blueprint;
mod callouts;
mod camera;
mod columns;
mod controls;
mod fonts;
mod ink;
mod look;
mod mark;
mod overlay;
mod piece;
mod point;
mod raster;
mod sparks;
mod tween;
mod view;

pub use blueprint::Blueprint;
pub(crate) use callouts::{caption, culprit, pointer};
pub(crate) use camera::{Camera, Framing, Subject, Viewport};
pub(crate) use columns::best_columns;
pub use controls::{Click, Drawn, Gesture, Hotspot, Key};
pub(crate) use fonts::{Face, check_letters};
pub use ink::Ink;
pub(crate) use ink::Theme;
pub use look::{Brush, Editing, Look};
pub use mark::{Mark, Shape};
pub use overlay::{Glyph, Overlay};
pub use piece::{Art, Effect, Motion, Piece, PieceId, PieceKind};
pub use point::Point;
pub(crate) use raster::{blended, crisp_scale, parse_svg};
pub use sparks::Incident;
pub(crate) use sparks::Sparks;
pub(crate) use tween::Pose;
pub use view::View;
