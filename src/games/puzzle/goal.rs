//! The arrangement to reach, and how near a board is to it.

use itertools::Itertools;

use super::Board;
use super::tiles::{MOST_CELLS, Tiles};

pub(super) const BLANK_LAST: &str = "blank-last";
/// The goals that have names.
pub(super) const NAMES: [&str; 3] = [BLANK_LAST, "blank-first", "spiral"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    pub tiles: Tiles,
    /// By tile, its number on a [`Board`].
    numbers: [u8; MOST_CELLS],
}

impl Goal {
    pub fn new(tiles: Tiles) -> Self {
        let mut numbers = [0; MOST_CELLS];
        for (home, tile) in tiles.placed() {
            numbers[usize::from(tile)] = home + 1;
        }
        Self { tiles, numbers }
    }

    /// The goal of this size that has one of the [`NAMES`].
    pub fn named(name: &str, width: usize, height: usize) -> Self {
        let area = width * height;
        let cells = match name {
            BLANK_LAST => (0..area).collect_vec(),
            "blank-first" => (1..area).collect_vec(),
            _ => spiral(width, height),
        };
        let mut tiles = vec![0; area];
        for (tile, at) in (1..area as u8).zip(cells) {
            tiles[at] = tile;
        }
        Self::new(Tiles::new(&tiles, width))
    }

    /// Each named goal in the shape of `tiles`.
    pub fn all_named(tiles: &Tiles) -> [(&'static str, Self); 3] {
        NAMES.map(|name| (name, Self::named(name, tiles.width(), tiles.height())))
    }

    /// The goal's name, or else its tiles.
    pub fn describe(&self) -> String {
        let named = Self::all_named(&self.tiles)
            .into_iter()
            .find(|(_, goal)| goal == self);
        named.map_or_else(|| self.tiles.to_string(), |(name, _)| name.to_owned())
    }

    /// `tiles` as a search for this goal sees them.
    pub fn board(&self, tiles: Tiles) -> Board {
        let renumbered = tiles.renumbered(|tile| self.numbers[usize::from(tile)]);
        Board::new(renumbered, self.tiles.blank())
    }

    /// The reverse of [`Goal::board`].
    pub fn tiles_of(&self, board: &Board) -> Tiles {
        let tile_at = |home| self.tiles.tile(home);
        board.renumbered(|number| number.checked_sub(1).map_or(0, tile_at))
    }
}

/// The cells clockwise and inwards from the top left.
fn spiral(width: usize, height: usize) -> Vec<usize> {
    let place_on_spiral = |&at: &usize| {
        let x = at % width;
        let y = at / width;
        let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
        if y == ring || x == width - 1 - ring {
            (ring, 0, x + y)
        } else {
            (ring, 1, width + height - x - y)
        }
    };
    (0..width * height).sorted_by_key(place_on_spiral).collect()
}
