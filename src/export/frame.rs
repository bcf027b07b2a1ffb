//! One frame, as data.

use crate::scene::{Mark, Point, Pose, Theme};

pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub theme: Theme,
    pub boards: Vec<Board>,
    /// Captions and legends, in units of `text_height` pixels.
    pub lettering: Vec<Mark>,
    pub text_height: f32,
}

pub struct Board {
    /// The top left corner, in whole pixels.
    pub corner: Point,
    pub size: Point,
    /// Pixels to a board unit.
    pub scale: f32,
    pub poses: Vec<Pose>,
    pub marks: Vec<Mark>,
    pub sparks: Vec<Mark>,
}
