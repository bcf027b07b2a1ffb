//! The things on a board. In the window each piece is an entity.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Ink, Point};
use crate::model::{Cell, Direction};

/// A sprite's SVG source, which is stretched over its piece. Text in it is set in the font "Hack",
/// unless it names "Ubuntu".
///
/// Art is compared by address, so keep each in a `static`: `include_str!` for a file in `assets/`,
/// or a `LazyLock` for a family that code draws.
#[derive(Clone, Copy, Eq)]
pub struct Art(pub &'static str);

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

/// What a piece is. In an ECS world it decides the entity's marker component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PieceKind {
    /// What has no part in the rules, such as a floor, or fits no other kind.
    Scenery,
    /// A wall.
    Wall,
    /// The door of the ghosts' house.
    Door,
    /// Dirt, which can be dug.
    Dirt,
    /// One gem, or a pile of them.
    Gem,
    /// A rock.
    Rock,
    /// A way out of the level.
    Exit,
    /// A crab or a butterfly.
    Monster,
    /// A dot to eat.
    Dot,
    /// A capsule, which scares the ghosts.
    Capsule,
    /// A ghost.
    Ghost,
    /// The character that the player steers.
    Avatar,
    /// What players place or move in a board game: a disc, a tile, a cross.
    Token,
}

impl PieceKind {
    /// Whether it is a character. An overlay's shapes are drawn under those, and only its text above.
    pub(crate) fn is_actor(self) -> bool {
        matches!(self, Self::Avatar | Self::Monster | Self::Ghost)
    }
}

/// Names a piece, such as rock 3. It is unique on a board and lasts as long as the piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceId {
    pub(crate) kind: PieceKind,
    pub(crate) number: u32,
}

impl PieceId {
    /// The piece of this kind that has this number.
    pub const fn new(kind: PieceKind, number: usize) -> Self {
        Self {
            kind,
            number: number as u32,
        }
    }

    /// What tells the piece from the others of its kind.
    pub const fn number(self) -> usize {
        self.number as usize
    }
}

/// How a piece gets from one tick's place to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// At a steady speed, but at once over more than a cell and a half, as through a tunnel.
    Walk,
    /// Easing in and out, however far.
    Slide,
    /// On appearing, it falls from this y and bounces.
    DropFrom(f32),
    /// It stays where it was until the tick ends, for a board whose marks are laid out afresh on
    /// each tick.
    Jump,
}

/// How a piece leaves the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// It fades quickly.
    Fade,
    /// It shrinks away. This suits dots, which sparkle by themselves when they are taken.
    Shrink,
    /// It shrinks away in a few sparks, for a pickup.
    Sparkle(Ink),
    /// It flies to the counter above the board. A gem does so only if it was collected.
    Collect,
    /// It breaks into chips, which fall.
    Crumble(Ink),
    /// It shrinks away in a wide blast.
    Burst(Ink),
}

/// A sprite on the board. Between ticks it moves from where the piece of the same id was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub(crate) id: PieceId,
    pub(crate) art: Art,
    /// Shown in turn in place of `art` while it takes its next step, or while it turns and steps.
    pub(crate) stride: &'static [Art],
    pub(crate) centre: Point,
    pub(crate) size: Point,
    pub(crate) layer: u8,
    pub(crate) motion: Motion,
    pub(crate) leaving: Effect,
    // The painters do not read the rest, which become components of the piece's entity.
    /// The cell as the rules number it.
    pub(crate) cell: Cell,
    pub(crate) facing: Option<Direction>,
    pub(crate) is_falling: bool,
    pub(crate) is_scared: bool,
}

impl Piece {
    /// A piece of one cell on layer 0, which walks and fades. `number` tells it from the others of
    /// its kind.
    pub fn new(kind: PieceKind, number: usize, art: Art, centre: impl Into<Point>) -> Self {
        let centre = centre.into();
        Self {
            id: PieceId::new(kind, number),
            art,
            stride: &[],
            centre,
            size: Point::square(1.0),
            layer: 0,
            motion: Motion::Walk,
            leaving: Effect::Fade,
            cell: centre.cell(),
            facing: None,
            is_falling: false,
            is_scared: false,
        }
    }

    /// Sets its width and height.
    #[must_use]
    pub fn with_size(self, size: Point) -> Self {
        Self { size, ..self }
    }

    /// Higher layers cover lower ones. Pieces that may overlap need different layers.
    #[must_use]
    pub fn with_layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Sets how it moves.
    #[must_use]
    pub fn with_motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    /// Sets how it leaves the board.
    #[must_use]
    pub fn with_leaving(self, leaving: Effect) -> Self {
        Self { leaving, ..self }
    }
}
