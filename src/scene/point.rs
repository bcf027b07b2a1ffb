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
