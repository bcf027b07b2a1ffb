//! Where a board is drawn.

use bevy::prelude::*;

use super::animation::Animation;
use crate::ecs::Board;
use crate::scene::{Point, crisp_scale};

/// Where a [`Board`] is drawn, in physical pixels from the window's top left corner.
///
/// A board is drawn while it has this component, unless its `Visibility` is `Hidden`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Animation, Visibility)]
pub struct Placement {
    /// The board's top left corner.
    pub origin: Vec2,
    /// The pixels along the side of a cell.
    pub scale: f32,
    /// What lies outside this rectangle is cut off.
    pub clip: Rect,
}

impl Placement {
    /// The whole of `board`, centred in `area` and as large as fits.
    pub fn fit(board: &Board, area: Rect) -> Self {
        let size = vector(board.position().picture().size());
        Self::looking_at(size / 2.0, (area.size() / size).min_element(), size, area)
    }

    /// A board of `size` cells with the point `centre` in the middle of `area`, at about `scale`.
    pub(crate) fn looking_at(centre: Vec2, scale: f32, size: Vec2, area: Rect) -> Self {
        let scale = crisp_scale(scale);
        let origin = (area.center() - centre * scale).round();
        let seen = area.intersect(Rect::from_corners(origin, origin + (size * scale).ceil()));
        Self {
            origin,
            scale,
            clip: Rect::from_corners(seen.min.round(), seen.max.round()),
        }
    }

    /// The top left corner of the part in view, in board units.
    pub(super) fn view_corner(self) -> Point {
        let corner = (self.clip.min - self.origin) / self.scale;
        Point::new(corner.x, corner.y)
    }

    /// The pixel at which a point of the board is drawn.
    pub fn pixel(self, point: Point) -> Vec2 {
        self.origin + vector(point) * self.scale
    }
}

pub fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}
