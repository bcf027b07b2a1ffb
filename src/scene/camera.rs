//! Which part of a board is in view, and how the view follows the avatar. The window and the
//! exporter both use this.

use serde::{Deserialize, Serialize};

use super::{Look, Point, crisp_scale};
use crate::model::Error;

/// What a camera is asked to show. A zoom is a multiple of the scale at which the whole board fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Framing {
    /// The whole board, or a close-up if the board is too large to read.
    #[default]
    Automatic,
    /// Follows the avatar, at a zoom that is easy to read.
    CloseUp,
    /// Follows the avatar at this zoom.
    Following(f32),
    /// This zoom, with this point in the middle.
    Fixed(f32, Point),
}

impl Framing {
    pub const WHOLE: Self = Self::Following(1.0);
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 1.0..=400.0;

    /// A single picture shows the whole board unless more is asked.
    pub fn for_still(self) -> Self {
        if self == Self::Automatic {
            Self::WHOLE
        } else {
            self
        }
    }

    pub fn check(self) -> Result<(), Error> {
        let (least, most) = Self::ZOOMS.into_inner();
        match self {
            Self::Following(zoom) | Self::Fixed(zoom, _) if !Self::ZOOMS.contains(&zoom) => {
                Err(Error::new(format!(
                    "the camera needs a zoom from {least} to {most}, not {zoom}"
                )))
            }
            Self::Fixed(_, centre) if !centre.length().is_finite() => Err(Error::new(
                "the camera's centre must be a point of the board",
            )),
            _ => Ok(()),
        }
    }
}

/// A board and the room that it is shown in.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub look: Look,
    /// In board units.
    pub board: Point,
    /// In pixels.
    pub room: Point,
    /// The size of the text around the board, in pixels. It is the measure of what can be read.
    pub text_height: f32,
}

impl Viewport {
    /// The pixels to a board unit at which the whole board fits.
    pub fn fit(self) -> f32 {
        (self.room.x / self.board.x).min(self.room.y / self.board.y)
    }

    pub fn scale(self, zoom: f32) -> f32 {
        crisp_scale(self.fit() * zoom)
    }

    /// The size of the part in view, in board units.
    pub fn view(self, zoom: f32) -> Point {
        (self.room * self.scale(zoom).recip()).min(self.board)
    }

    /// The point nearest to `centre` around which the view stays on the board.
    pub fn on_board(self, centre: Point, zoom: f32) -> Point {
        let half = self.view(zoom) * 0.5;
        centre.max(half).min(self.board - half)
    }

    fn is_too_large_to_read(self) -> bool {
        // A smaller board is shown whole even on a phone, since all of it matters at once.
        const FEWEST_CELLS: f32 = 40.0;
        self.board.x.max(self.board.y) >= FEWEST_CELLS && self.fit() < 0.8 * self.text_height
    }

    fn zoom(self, framing: Framing, has_avatar: bool) -> f32 {
        let close_up = (2.2 * self.text_height / self.fit()).max(1.8);
        match framing {
            Framing::Following(zoom) | Framing::Fixed(zoom, _) => zoom,
            Framing::CloseUp if has_avatar => close_up,
            Framing::Automatic
                if has_avatar && !self.look.prefers_overview && self.is_too_large_to_read() =>
            {
                close_up
            }
            Framing::CloseUp | Framing::Automatic => 1.0,
        }
    }
}

/// What a following camera keeps in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    pub avatar: Point,
    pub goal: Option<Point>,
}

impl Subject {
    /// Halfway to the goal, as far as that leaves the avatar well inside a view of this size.
    fn aim(self, view: Point) -> Point {
        let lead = (self.goal.unwrap_or(self.avatar) - self.avatar) * 0.5;
        self.avatar + lead.within(view * 0.3)
    }
}

/// The view as it is now. It moves towards what its framing asks for as a critically damped spring
/// does, so it starts and stops gently and never overshoots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Camera {
    /// The zoom and the centre, once there has been a frame.
    view: Option<(f32, Point)>,
    /// How fast the zoom's logarithm and the centre's coordinates are changing.
    velocity: [f32; 3],
    /// It is kept when the avatar has left the board.
    subject: Option<Subject>,
}

impl Camera {
    /// Makes the next view exactly what is asked for, with no movement towards it.
    pub fn cut(&mut self) {
        self.view = None;
        self.velocity = [0.0; 3];
    }

    pub fn has_subject(&self) -> bool {
        self.subject.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != [0.0; 3]
    }

    /// Lets `seconds` pass, and gives the zoom and the point in the middle.
    pub fn advance(
        &mut self,
        framing: Framing,
        viewport: Viewport,
        subject: Option<Subject>,
        seconds: f32,
    ) -> (f32, Point) {
        self.subject = subject.or(self.subject);
        let zoom = viewport.zoom(framing, self.subject.is_some());
        let (aim, followed) = match (framing, self.subject) {
            (Framing::Fixed(_, centre), _) => (centre, None),
            (_, Some(subject)) => (subject.aim(viewport.view(zoom)), Some(subject.avatar)),
            (_, None) => (viewport.board * 0.5, None),
        };
        let (zoom, mut centre) = self.approach((zoom, viewport.on_board(aim, zoom)), seconds);
        if let Some(avatar) = followed {
            // A fast game, a tunnel or a jump in time would otherwise leave the avatar behind.
            centre = avatar + (centre - avatar).within(viewport.view(zoom) * 0.42);
        }
        *self.view.insert((zoom, viewport.on_board(centre, zoom)))
    }

    fn approach(&mut self, target: (f32, Point), seconds: f32) -> (f32, Point) {
        /// The spring's angular frequency. It covers most of any distance in about half a second.
        const STIFFNESS: f32 = 6.0;
        const NEGLIGIBLE: f32 = 0.004;
        let Some((zoom, centre)) = self.view else {
            return target;
        };
        let apart = centre - target.1;
        let mut offsets = [libm::logf(zoom / target.0), apart.x, apart.y];
        let decay = libm::expf(-STIFFNESS * seconds);
        for (offset, velocity) in offsets.iter_mut().zip(&mut self.velocity) {
            let slope = *velocity + STIFFNESS * *offset;
            *offset = (*offset + slope * seconds) * decay;
            *velocity = (*velocity - STIFFNESS * slope * seconds) * decay;
            if offset.abs() < NEGLIGIBLE && velocity.abs() < STIFFNESS * NEGLIGIBLE {
                (*offset, *velocity) = (0.0, 0.0);
            }
        }
        let [log_zoom, x, y] = offsets;
        let zoom = (target.0 * libm::expf(log_zoom)).max(1.0);
        (zoom, target.1 + Point::new(x, y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn viewport(side: f32) -> Viewport {
        Viewport {
            look: Look::new("", ""),
            board: Point::square(side),
            room: Point::new(800.0, 600.0),
            text_height: 14.0,
        }
    }

    fn alone(x: f32) -> Option<Subject> {
        let avatar = Point::new(x, 50.0);
        Some(Subject { avatar, goal: None })
    }

    #[test]
    fn only_a_board_that_is_too_large_to_read_is_followed_by_default() {
        let zoom = |side, subject| {
            let mut camera = Camera::default();
            camera
                .advance(Framing::Automatic, viewport(side), subject, 0.0)
                .0
        };
        assert_eq!([zoom(30.0, alone(5.0)), zoom(100.0, None)], [1.0; 2]);
        assert_eq!(viewport(100.0).scale(zoom(100.0, alone(5.0))), 30.0);
    }

    #[test]
    fn the_view_moves_smoothly_keeps_the_avatar_at_any_speed_and_comes_to_rest() {
        let viewport = viewport(100.0);
        for cells_a_frame in [0.1, 9.0] {
            let mut camera = Camera::default();
            let mut last: Option<Point> = None;
            for frame in 0..1000 {
                let x = (20.0 + frame as f32 * cells_a_frame).min(80.0);
                let (zoom, centre) =
                    camera.advance(Framing::CloseUp, viewport, alone(x), 1.0 / 60.0);
                assert!((centre.x - x).abs() < viewport.view(zoom).x / 2.0);
                let moved = last.replace(centre).map_or(0.0, |last| centre.x - last.x);
                assert!((0.0..=cells_a_frame * 1.01).contains(&moved), "{moved}");
            }
            assert!(!camera.is_moving());
            assert_eq!(last, Some(Point::new(80.0, 50.0)));
        }
    }

    #[test]
    fn a_goal_is_in_view_unless_it_is_too_far_from_the_avatar() {
        let viewport = viewport(100.0);
        let sees_goal = |distance: f32| {
            let avatar = Point::square(50.0);
            let goal = Some(avatar + Point::new(distance, 0.0));
            let subject = Some(Subject { avatar, goal });
            let (zoom, centre) =
                Camera::default().advance(Framing::CloseUp, viewport, subject, 0.0);
            let half = viewport.view(zoom).x / 2.0;
            assert!(centre.x - half < avatar.x);
            avatar.x + distance < centre.x + half
        };
        assert!(sees_goal(20.0) && !sees_goal(40.0));
    }
}
