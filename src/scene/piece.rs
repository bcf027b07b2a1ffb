//! The things on a board. In the window each piece is an entity.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Ink, Point};

/// A sprite's SVG source, which is stretched over its piece. Text in it is set in the font "Hack".
///
/// Art is compared by address, so keep each in a `static`: `include_str!` for a file in `assets/`,
/// or a `LazyLock` for a family that code draws.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Art(pub &'static str);

impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Hash for Art {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Art({:p})", self.0.as_ptr())
    }
}

/// What a piece is and which one, such as rock 3. It is unique on a board and lasts as the piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PieceId {
    pub kind: &'static str,
    pub number: u32,
}

/// How a piece gets from one tick's place to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    /// At a steady speed, but at once over more than a cell and a half, as through a tunnel.
    Walk,
    /// Easing in and out, however far.
    Slide,
    /// On appearing, it falls from this y and bounces.
    DropFrom(f32),
}

/// How a piece leaves the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Fade,
    /// It shrinks away in a few sparks, for a pickup.
    Sparkle(Ink),
    /// It spins away in a wide blast, for a death or a win.
    Burst(Ink),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub id: PieceId,
    pub art: Art,
    /// Shown in turn in place of `art` during a tick in which the piece moves.
    pub stride: &'static [Art],
    pub centre: Point,
    pub size: Point,
    /// Higher layers cover lower ones. Pieces that may overlap need different layers.
    pub layer: u8,
    pub motion: Motion,
    pub leaving: Effect,
}

impl Piece {
    /// A piece of one cell on layer 0, which walks and fades.
    pub fn new(kind: &'static str, number: usize, art: Art, centre: impl Into<Point>) -> Self {
        Self {
            id: PieceId {
                kind,
                number: number as u32,
            },
            art,
            stride: &[],
            centre: centre.into(),
            size: Point::square(1.0),
            layer: 0,
            motion: Motion::Walk,
            leaving: Effect::Fade,
        }
    }
}
