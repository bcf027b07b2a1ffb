//! How the cells of a cave are numbered.

use crate::model::{Cell, Direction, flood_fill};

/// The number of a cell. Spots run down each column in turn and include a ring of wall around the
/// map, so every cell of the map has four neighbours.
pub(super) type Spot = usize;

/// In a cave of more spots, about 90 x 90, copying a state takes longer than all else that a search
/// does with it.
pub(super) const LARGE_SPOTS: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    /// What a step in each [`Direction`] adds to a spot.
    steps: [isize; 4],
}

impl Layout {
    pub fn new(width: usize, height: usize) -> Self {
        let column = (height + 2).cast_signed();
        Self {
            width,
            height,
            steps: [-1, -column, 1, column],
        }
    }

    /// How many spots there are.
    pub fn spots(&self) -> usize {
        (self.width + 2) * (self.height + 2)
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.spots() > LARGE_SPOTS
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.width, self.height)
    }

    /// The spot of `cell`. Anything off the map is a spot of the ring.
    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        if self.contains(cell) {
            (cell.x as usize + 1) * (self.height + 2) + cell.y as usize + 1
        } else {
            0
        }
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let spot = spot as u32;
        let column = self.height as u32 + 2;
        Cell::new((spot / column) as i32 - 1, (spot % column) as i32 - 1)
    }

    #[inline]
    pub fn step(&self, spot: Spot, direction: Direction) -> Spot {
        spot.wrapping_add_signed(self.steps[direction as usize])
    }

    #[inline]
    pub fn neighbours(&self, spot: Spot) -> [Spot; 4] {
        self.steps.map(|step| spot.wrapping_add_signed(step))
    }

    /// The Manhattan distance between two spots.
    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> u32 {
        self.cell(from).manhattan(self.cell(to))
    }

    /// For each spot, whether it is one of `spots`.
    pub fn mask(&self, spots: impl Iterator<Item = Spot>) -> Vec<bool> {
        let mut mask = vec![false; self.spots()];
        spots.for_each(|spot| mask[spot] = true);
        mask
    }

    /// A flood fill: which spots can be reached from `starts` through spots that are `passable`.
    /// The ring of wall must not be passable.
    pub fn flood(
        &self,
        starts: impl IntoIterator<Item = Spot>,
        passable: impl Fn(Spot) -> bool,
    ) -> Vec<bool> {
        flood_fill(self.spots(), starts, |spot| self.neighbours(spot), passable)
    }
}
