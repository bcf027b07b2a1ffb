//! One frame, as data.

use crate::scene::{Mark, Point, Pose, Theme};

#[derive(Clone)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub theme: Theme,
    pub boards: Vec<Board>,
    /// Captions, panels and the legend, in pixels.
    pub lettering: Vec<Mark>,
}

#[derive(Clone)]
pub struct Board {
    /// The top left corner, in whole pixels.
    pub corner: Point,
    pub size: Point,
    /// Pixels to a board unit.
    pub scale: f32,
    /// Whose inks its marks have.
    pub theme: Theme,
    pub poses: Vec<Pose>,
    /// The marks that lie under the actors, and those above them.
    pub marks: [Vec<Mark>; 2],
    pub sparks: Vec<Mark>,
}
