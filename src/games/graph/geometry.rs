//! Rectangles and line segments, for keeping the parts of a picture apart.

use crate::scene::Point;

pub(super) type Segment = [Point; 2];

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub centre: Point,
    pub size: Point,
}

impl Rect {
    pub fn new(centre: Point, size: Point) -> Self {
        Self { centre, size }
    }

    /// The width of the gap between the two. It is negative if they overlap.
    pub fn gap(self, other: Self) -> f32 {
        let (apart, reach) = (other.centre - self.centre, (self.size + other.size) * 0.5);
        let (x, y) = (apart.x.abs() - reach.x, apart.y.abs() - reach.y);
        if x > 0.0 && y > 0.0 {
            Point::new(x, y).length()
        } else {
            x.max(y)
        }
    }

    pub fn gap_to_point(self, point: Point) -> f32 {
        self.gap(Self::new(point, Point::default()))
    }

    /// Roughly the gap to a segment. It is measured where the segment would be nearest if the
    /// rectangle were squeezed into a square.
    pub fn gap_to_segment(self, [from, to]: Segment) -> f32 {
        let squeezed = |point: Point| Point::new(point.x / self.size.x, point.y / self.size.y);
        let fraction = nearest_fraction([from, to].map(squeezed), squeezed(self.centre));
        self.gap_to_point(from.towards(to, fraction))
    }

    /// The same rectangle, moved as little as will put it on a board of this size.
    pub fn kept_on(self, board: Point) -> Self {
        let half = self.size * 0.5;
        Self::new(self.centre.min(board - half).max(half), self.size)
    }
}

/// How far along the segment its nearest point to `point` lies, from 0 to 1.
pub(super) fn nearest_fraction([from, to]: Segment, point: Point) -> f32 {
    let (along, offset) = (to - from, point - from);
    let squared_length = (along.x * along.x + along.y * along.y).max(f32::EPSILON);
    ((along.x * offset.x + along.y * offset.y) / squared_length).clamp(0.0, 1.0)
}

pub(super) fn cross([a, b]: Segment, [c, d]: Segment) -> bool {
    let side = |p: Point, q: Point, r: Point| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

/// The vector of length 1 along a segment, and the one at a right angle to it.
pub(super) fn directions([from, to]: Segment) -> (Point, Point) {
    let along = (to - from) * (to - from).length().max(f32::EPSILON).recip();
    (along, Point::new(along.y, -along.x))
}
