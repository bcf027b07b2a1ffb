//! A position or a size in board units.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::model::Cell;

/// A position or a size in board units, where a cell is 1 x 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Grows rightwards.
    pub x: f32,
    /// Grows downwards.
    pub y: f32,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The size of a square.
    pub const fn square(side: f32) -> Self {
        Self::new(side, side)
    }

    /// The cell that the point lies in.
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// The cells that the straight line to `end` enters after this point's own, in order. Each
    /// shares a side with the one before, so a wall drawn along them has no gap.
    pub(crate) fn cells_to(self, end: Self) -> impl Iterator<Item = Cell> {
        let (mut cell, last, line) = (self.cell(), end.cell(), end - self);
        (0..cell.manhattan(last)).map(move |_| {
            let centre = Self::from(cell) - self;
            // How far the start is from the side and from the top or bottom that the line heads for.
            let across = centre.x * line.x.signum() + 0.5;
            let down = centre.y * line.y.signum() + 0.5;
            // This compares `across / |line.x|` with `down / |line.y|`, without dividing by zero.
            let meets_side_first = across * line.y.abs() <= down * line.x.abs();
            if cell.y == last.y || (cell.x != last.x && meets_side_first) {
                cell.x += (last.x - cell.x).signum();
            } else {
                cell.y += (last.y - cell.y).signum();
            }
            cell
        })
    }

    /// Its distance from the origin.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The lesser of each coordinate.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each coordinate.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// With each coordinate no further from 0 than that of `reach`.
    pub(crate) fn within(self, reach: Self) -> Self {
        self.min(reach).max(reach * -1.0)
    }

    /// With each coordinate rounded to a whole number.
    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The point that lies `fraction` of the way to `other`.
    pub fn towards(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }
}

/// The cell's centre.
impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_stroke_has_the_cells_that_its_line_crosses_and_no_other() {
        let start = Point::new(3.2, 2.9);
        for (x, y) in [
            (4.1, 3.8),
            (23.5, 7.4),
            (-2.3, 22.6),
            (-4.4, -4.1),
            (3.2, -1.5),
            (3.9, 2.1),
        ] {
            let end = Point::new(x, y);
            let samples = (0..=50_000).map(|step| start.towards(end, step as f32 / 50_000.0));
            let crossed = samples.map(Point::cell).dedup().skip(1).collect_vec();
            assert_eq!(start.cells_to(end).collect_vec(), crossed, "{end:?}");
        }
    }

    #[test]
    fn a_stroke_through_the_corners_of_cells_has_no_gap() {
        let cells = Point::square(0.5).cells_to(Point::square(2.5));
        let steps = [(1, 0), (1, 1), (2, 1), (2, 2)].map(|(x, y)| Cell::new(x, y));
        assert_eq!(cells.collect_vec(), steps);
    }
}
