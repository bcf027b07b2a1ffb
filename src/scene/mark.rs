//! Lines, shapes and text, drawn above the pieces.

use serde::{Deserialize, Serialize};

use super::{Face, Ink, Point};

/// The outline of a [`Mark`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle with slightly rounded corners.
    Box {
        /// Its centre.
        centre: Point,
        /// Its width and height.
        size: Point,
    },
    /// A circle.
    Disc {
        /// Its centre.
        centre: Point,
        /// Its radius.
        radius: f32,
    },
    /// A convex polygon.
    Polygon(Vec<Point>),
    /// A polyline.
    Line {
        /// Its ends and corners, in order.
        points: Vec<Point>,
        /// Whether it is drawn in dashes.
        dashed: bool,
    },
    /// One centred line, with a halo of the background colour, so that it is legible on any art.
    Text {
        /// Its centre.
        centre: Point,
        /// The size of the font.
        height: f32,
        /// What it says.
        text: String,
    },
}

/// A line, a shape or some text, drawn above the pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub(crate) shape: Shape,
    pub(crate) ink: Ink,
    /// The opacity of the inside, or of text.
    pub(crate) fill: f32,
    /// The width of the outline or line; 0 for none.
    pub(crate) stroke: f32,
    pub(crate) face: Face,
    /// What the window says while the pointer is on the mark.
    pub(crate) hint: Option<String>,
}

impl Shape {
    /// The length of a dash, and of the gap after it, in line widths.
    pub(crate) const DASH: f32 = 2.5;

    pub(crate) fn rectangle(centre: Point, size: Point) -> Self {
        Self::Box { centre, size }
    }

    pub(crate) fn square(centre: Point, side: f32) -> Self {
        Self::rectangle(centre, Point::square(side))
    }

    pub(crate) fn disc(centre: Point, radius: f32) -> Self {
        Self::Disc { centre, radius }
    }

    /// The radius of the corners of a box of `size`.
    pub(crate) fn corner_radius(size: Point) -> f32 {
        (size.x.min(size.y) * 0.16).min(0.3)
    }
}

impl Mark {
    /// A solid shape. `opacity` is from 0 to 1.
    pub fn filled(shape: Shape, ink: Ink, opacity: f32) -> Self {
        Self {
            shape,
            ink,
            fill: opacity,
            stroke: 0.0,
            face: Face::Monospace,
            hint: None,
        }
    }

    /// The outline of a shape.
    pub fn outlined(shape: Shape, ink: Ink, width: f32) -> Self {
        Self {
            stroke: width,
            ..Self::filled(shape, ink, 0.0)
        }
    }

    /// A solid line through `points`.
    pub fn line(points: Vec<Point>, ink: Ink, width: f32) -> Self {
        let dashed = false;
        Self::outlined(Shape::Line { points, dashed }, ink, width)
    }

    /// A dashed line through `points`.
    pub(crate) fn dashed(points: Vec<Point>, ink: Ink, width: f32) -> Self {
        let dashed = true;
        Self::outlined(Shape::Line { points, dashed }, ink, width)
    }

    /// One centred line in a fixed-width font, whose characters are 0.6 of `height` wide.
    pub fn text(text: impl Into<String>, centre: Point, height: f32, ink: Ink) -> Self {
        let text = text.into();
        let shape = Shape::Text {
            centre,
            height,
            text,
        };
        Self::filled(shape, ink, 1.0)
    }

    /// One centred line in a proportional font.
    pub fn words(text: impl Into<String>, centre: Point, height: f32, ink: Ink) -> Self {
        Self {
            face: Face::Proportional,
            ..Self::text(text, centre, height, ink)
        }
    }

    /// The width of a [`Mark::text`].
    pub(crate) fn text_width(text: &str, height: f32) -> f32 {
        Face::Monospace.width(text) * height
    }

    /// The width of [`Mark::words`].
    pub fn words_width(text: &str, height: f32) -> f32 {
        Face::Proportional.width(text) * height
    }

    /// The top left and bottom right corners of the smallest box around its shape.
    pub(crate) fn bounds(&self) -> [Point; 2] {
        let (centre, size) = match &self.shape {
            Shape::Box { centre, size } => (*centre, *size),
            Shape::Disc { centre, radius } => (*centre, Point::square(radius * 2.0)),
            Shape::Text {
                centre,
                height,
                text,
            } => (*centre, Point::new(self.face.width(text), 1.0) * *height),
            Shape::Polygon(points) | Shape::Line { points, .. } => {
                let corner = |pick| points.iter().copied().reduce(pick).unwrap_or_default();
                return [Point::min, Point::max].map(corner);
            }
        };
        [centre - size * 0.5, centre + size * 0.5]
    }

    /// Its [bounds](Mark::bounds), with room for its outline, or for accents and the halo.
    pub(crate) fn painted_bounds(&self) -> [Point; 2] {
        let margin = match self.shape {
            Shape::Text { height, .. } => Point::square(height / 2.0),
            _ => Point::square(self.stroke / 2.0),
        };
        let [top_left, bottom_right] = self.bounds();
        [top_left - margin, bottom_right + margin]
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.shape, Shape::Text { .. })
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }

    /// The same mark `factor` times as large about the origin, and then moved by `offset`.
    pub(crate) fn placed(mut self, factor: f32, offset: Point) -> Self {
        let transform = |point: &mut Point| *point = *point * factor + offset;
        self.stroke *= factor;
        match &mut self.shape {
            Shape::Box { centre, size } => {
                transform(centre);
                *size = *size * factor;
            }
            Shape::Disc {
                centre,
                radius: length,
            }
            | Shape::Text {
                centre,
                height: length,
                ..
            } => {
                transform(centre);
                *length *= factor;
            }
            Shape::Polygon(points) | Shape::Line { points, .. } => {
                for point in points {
                    transform(point);
                }
            }
        }
        self
    }

    /// A small triangle halfway between two points, which points at the second.
    pub(crate) fn arrowhead(from: Point, to: Point, radius: f32, ink: Ink) -> Self {
        let middle = from.towards(to, 0.5);
        let ahead = (to - from) * (radius / (to - from).length().max(f32::EPSILON));
        let aside = Point::new(-ahead.y, ahead.x);
        let base = middle - ahead * 0.7;
        Self::filled(
            Shape::Polygon(vec![middle + ahead, base + aside, base - aside]),
            ink,
            0.9,
        )
    }

    /// Text of at most `height` that is no wider than `width`.
    pub(crate) fn fitted(
        text: impl Into<String>,
        centre: Point,
        width: f32,
        height: f32,
        ink: Ink,
    ) -> Self {
        let text = text.into();
        let height = height.min(width / Self::text_width(&text, 1.0));
        Self::text(text, centre, height, ink)
    }
}
