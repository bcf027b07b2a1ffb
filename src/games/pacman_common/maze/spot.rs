//! A maze's cells as indices, and the directions that lead out of one.

use crate::model::{BitSet, Direction};

/// A cell of a maze, numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Spot(pub u16);

impl Spot {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }
}

/// Spots by their indices. Boards of up to 1,024 cells stay off the heap.
pub(crate) type Spots = BitSet<16>;

/// A set of directions, which lists them in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exits(pub(super) u8);

impl Exits {
    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// The exits without the one behind an actor who is `facing` this way, unless it is a dead end.
    #[inline]
    pub fn onward(self, facing: Direction) -> Self {
        let forward = self.0 & !(1 << facing.opposite() as u8);
        if forward == 0 { self } else { Self(forward) }
    }

    /// Whether there are two or more.
    #[inline]
    pub fn is_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for Exits {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}
