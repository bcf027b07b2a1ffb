//! One frame, as data.

use std::sync::Arc;

use crate::scene::{Mark, Point, Pose, Theme};

#[derive(Clone)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub theme: Theme,
    pub boards: Vec<Board>,
    /// Captions, panels and the legend, in pixels.
    pub lettering: Vec<Mark>,
    /// The small pictures among those, in pixels too.
    pub icons: Vec<Pose>,
}

#[derive(Clone)]
pub struct Board {
    /// The top left corner and the size of the part in view, in whole pixels.
    pub corner: Point,
    pub size: Point,
    /// Where the board's own top left corner is, in whole pixels. It may be out of view.
    pub origin: Point,
    /// Pixels to a board unit.
    pub scale: f32,
    /// Whose inks its marks have.
    pub theme: Theme,
    /// Lowest first.
    pub poses: Vec<Pose>,
    /// The marks that lie under the actors, and those above them.
    pub marks: Arc<[Vec<Mark>; 2]>,
}

impl Board {
    /// The sprites that lie under the first marks, and those that lie between the two sets.
    pub fn layers(&self) -> [Vec<&Pose>; 2] {
        let (above, under) = self.poses.iter().partition(|pose| pose.is_above_marks());
        [under, above]
    }
}
