//! The cells of a cave, numbered in reading order, and which of them are neighbours.

use crate::model::{Cell, Direction};

/// A cell's number: `y * width + x`.
pub(super) type Spot = usize;

/// With this limit a [`Spot`] fits in 16 bits.
pub(super) const LONGEST_SIDE: usize = 255;

/// A cave has no edges: what leaves on one side enters on the other.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    /// Whether leaving a row sideways enters the next row, as on the original machine, and not the
    /// same one.
    pub has_line_shift: bool,
    /// A table, since wrapping round with a division would take longer than the rest of a move.
    neighbours: Box<[Neighbours]>,
}

/// The four neighbours in the order of [`Direction::ALL`], and then the four diagonal ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbours([u16; 8]);

impl Layout {
    pub fn new(width: usize, height: usize, has_line_shift: bool) -> Self {
        const OFFSETS: [(i32, i32); 8] = [
            (0, -1),
            (-1, 0),
            (0, 1),
            (1, 0),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ];
        let mut layout = Self {
            width,
            height,
            has_line_shift,
            neighbours: Box::new([]),
        };
        let around = |spot| {
            let Cell { x, y } = layout.cell(spot);
            Neighbours(OFFSETS.map(|(dx, dy)| layout.spot(Cell::new(x + dx, y + dy)) as u16))
        };
        layout.neighbours = (0..width * height).map(around).collect();
        layout
    }

    #[inline]
    pub fn spots(&self) -> usize {
        self.width * self.height
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new((spot % self.width) as i32, (spot / self.width) as i32)
    }

    /// A cell outside the cave wraps round.
    pub fn spot(&self, cell: Cell) -> Spot {
        let [x, y, width, height] = [
            cell.x.into(),
            cell.y.into(),
            self.width as i64,
            self.height as i64,
        ];
        let x: i64 = if self.has_line_shift {
            x
        } else {
            x.rem_euclid(width)
        };
        (y * width + x).rem_euclid(width * height) as Spot
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.width, self.height)
    }

    #[inline]
    pub fn around(&self, spot: Spot) -> &Neighbours {
        &self.neighbours[spot]
    }

    #[inline]
    pub fn step(&self, spot: Spot, direction: Direction) -> Spot {
        self.around(spot).towards(direction)
    }
}

impl Neighbours {
    #[inline]
    pub fn towards(&self, direction: Direction) -> Spot {
        self.0[direction as usize].into()
    }

    /// In the order of [`Direction::ALL`].
    #[inline]
    pub fn four(&self) -> [Spot; 4] {
        Direction::ALL.map(|direction| self.towards(direction))
    }

    #[inline]
    pub fn eight(&self) -> [Spot; 8] {
        self.0.map(Spot::from)
    }

    /// Where a fly in `spot`, whose neighbours these are, is and faces after a frame. A firefly follows
    /// the wall on its left, and a butterfly the one on its right.
    #[inline(always)]
    pub fn fly_move(
        &self,
        spot: Spot,
        facing: Direction,
        is_butterfly: bool,
        is_free: impl Fn(Spot) -> bool,
    ) -> (Spot, Direction) {
        // `Direction::ALL` runs anticlockwise, so the next entry is a left turn.
        let preferred = Direction::ALL[(facing as usize + if is_butterfly { 3 } else { 1 }) % 4];
        if is_free(self.towards(preferred)) {
            (self.towards(preferred), preferred)
        } else if is_free(self.towards(facing)) {
            (self.towards(facing), facing)
        } else {
            (spot, preferred.opposite())
        }
    }

    /// Left, then right.
    #[inline]
    pub fn diagonally_above(&self) -> [Spot; 2] {
        [self.0[4].into(), self.0[5].into()]
    }

    /// Left, then right.
    #[inline]
    pub fn diagonally_below(&self) -> [Spot; 2] {
        [self.0[6].into(), self.0[7].into()]
    }
}
