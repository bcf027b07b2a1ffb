//! A board as the searches see it. Whatever the goal, each tile is numbered by its home: tile 1
//! belongs on the first cell, tile 2 on the second, and so on.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::tiles::Tiles;
use crate::model::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    tiles: Tiles,
    /// The cell on which the blank belongs.
    home: u8,
}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl Deref for Board {
    type Target = Tiles;

    #[inline]
    fn deref(&self) -> &Tiles {
        &self.tiles
    }
}

impl Board {
    /// `tiles` are numbered by their homes, and none belongs on `home`.
    pub fn new(tiles: Tiles, home: u8) -> Self {
        Self { tiles, home }
    }

    pub fn home(&self) -> u8 {
        self.home
    }

    /// Slides the tile at `from`, which is next to the blank, into the blank.
    #[inline]
    pub fn slide(&mut self, from: u8) {
        self.tiles.slide(from);
    }

    /// The board after [`Board::slide`].
    #[inline]
    pub fn after(mut self, from: u8) -> Self {
        self.slide(from);
        self
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = (Direction, Self)> {
        self.exits()
            .iter()
            .map(move |&(way, from)| (way, self.after(from)))
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.blank() == self.home && self.placed().all(|(at, tile)| tile == at + 1)
    }

    /// The rows and columns between the tile on a cell and its home.
    #[inline]
    pub fn distance(&self, at: u8) -> u32 {
        self.layout().distances[usize::from(at)][usize::from(self.tile(at))].into()
    }

    #[inline]
    pub fn manhattan(&self) -> u32 {
        let cells = self.tiles().iter().zip(&self.layout().distances);
        cells
            .map(|(&tile, distances)| u32::from(distances[usize::from(tile)]))
            .sum()
    }

    pub fn misplaced(&self) -> u32 {
        self.placed().filter(|&(at, tile)| tile != at + 1).count() as u32
    }

    /// The number of inversions: pairs of tiles in the wrong order, reading row by row.
    pub fn inversions(&self) -> u32 {
        let later_and_less = |(at, tile)| {
            self.tiles()[usize::from(at)..]
                .iter()
                .filter(move |&&b| b != 0 && b < tile)
        };
        self.placed().flat_map(later_and_less).count() as u32
    }

    pub fn rows_from_blank_to_home(&self) -> u32 {
        self.cell(self.blank()).y.abs_diff(self.cell(self.home).y)
    }

    pub fn is_solvable(&self) -> bool {
        let rows = if self.width().is_multiple_of(2) {
            self.rows_from_blank_to_home()
        } else {
            0
        };
        (self.inversions() + rows).is_multiple_of(2)
    }
}
