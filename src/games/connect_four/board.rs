//! The board as bitboards, which the rules, the heuristics and the solver share.
//!
//! A column is a byte, with the bottom row in its lowest bit. The two spare bits keep lines from
//! wrapping, and reversing the bytes mirrors the board.

use crate::model::{Cell, ones};

/// A set of cells.
pub(super) type Cells = u64;

pub(super) const COLUMNS: u8 = 7;
pub(super) const ROWS: u8 = 6;
pub(super) const AREA: i32 = 42;

pub(super) const BOTTOM_ROW: Cells = 0x0001_0101_0101_0101;
pub(super) const ALL: Cells = BOTTOM_ROW * 0b11_1111;
/// The first, third and fifth rows from the bottom.
pub(super) const ODD_ROWS: Cells = BOTTOM_ROW * 0b01_0101;
pub(super) const EVEN_ROWS: Cells = ODD_ROWS << 1;

/// The distance in bits between neighbours in a column, a row and the two diagonals.
pub(super) const STRIDES: [u32; 4] = [1, 8, 7, 9];
/// Central columns lie on more lines, so searches try them first.
pub(super) const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

/// Columns count from 0 at the left, and rows from 0 at the bottom.
pub(super) const fn cell(column: u8, row: u8) -> Cells {
    1 << (8 * column + row)
}

pub(super) const fn column_cells(column: u8) -> Cells {
    0b11_1111 << (8 * column)
}

/// Where a column and a row, which is counted from the bottom, are on the screen.
pub(super) fn cell_of((column, row): (u8, u8)) -> Cell {
    Cell::new(column.into(), (ROWS - 1 - row).into())
}

/// The column and row of each of `cells`, column by column.
pub(super) fn places(cells: Cells) -> impl Iterator<Item = (u8, u8)> {
    ones(cells).map(|bit| (bit as u8 / 8, bit as u8 % 8))
}

/// The lowest bit of each four in a line along `stride`.
#[inline]
pub(super) fn four_starts(discs: Cells, stride: u32) -> Cells {
    let pairs = discs & (discs >> stride);
    pairs & (pairs >> (2 * stride))
}

#[inline]
pub(super) fn has_four(discs: Cells) -> bool {
    STRIDES
        .iter()
        .fold(0, |starts, &stride| starts | four_starts(discs, stride))
        != 0
}

/// The cells of `empty` that would give `discs` a four.
#[inline]
pub(super) fn threats(discs: Cells, empty: Cells) -> Cells {
    let along = |stride: u32| {
        let before = discs << stride;
        let after = discs >> stride;
        let two_before = before & (before << stride);
        let two_after = after & (after >> stride);
        (two_before & (after | (discs << (3 * stride))))
            | (two_after & (before | (discs >> (3 * stride))))
    };
    (((discs << 1) & (discs << 2) & (discs << 3)) | along(7) | along(8) | along(9)) & empty
}

/// The score of the player whose four is made by the board's `disc`th disc.
#[inline]
pub(super) const fn win_score(disc: i32) -> i32 {
    (AREA + 2 - disc) / 2
}

/// The discs, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Board {
    /// The discs of the side to move.
    pub mover: Cells,
    /// The discs of the side that has just moved.
    pub waiter: Cells,
}

impl Board {
    #[inline]
    pub fn discs(self) -> i32 {
        (self.mover | self.waiter).count_ones() as i32
    }

    #[inline]
    pub fn empty(self) -> Cells {
        ALL ^ (self.mover | self.waiter)
    }

    /// The lowest free cell of each column.
    #[inline]
    pub fn playable(self) -> Cells {
        ((self.mover | self.waiter) + BOTTOM_ROW) & ALL
    }

    /// Where a disc dropped in `column` lands: no cell if it is full.
    #[inline]
    pub fn landing(self, column: u8) -> Cells {
        self.playable() & column_cells(column)
    }

    /// The key that it shares with its mirror image.
    #[inline]
    pub fn shared_key(self) -> u64 {
        let key = self.key();
        key.min(key.swap_bytes() >> 8)
    }

    /// The columns that are not full, with the most promising first.
    #[inline]
    pub fn open_from_centre(self) -> impl Iterator<Item = u8> {
        CENTRE_FIRST
            .into_iter()
            .filter(move |&column| self.landing(column) != 0)
    }

    /// The columns that are not full, from the left.
    #[inline]
    pub fn open_columns(self) -> impl Iterator<Item = u8> {
        places(self.playable()).map(|(column, _)| column)
    }

    /// The board once the side to move has taken the playable `cell`.
    #[inline]
    pub fn with(self, cell: Cells) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover | cell,
        }
    }

    #[inline]
    pub fn after(self, column: u8) -> Self {
        self.with(self.landing(column))
    }

    /// Whether the last disc made a four.
    #[inline]
    pub fn is_won(self) -> bool {
        has_four(self.waiter)
    }

    #[inline]
    pub fn is_over(self) -> bool {
        self.is_won() || self.empty() == 0
    }

    /// A unique key of 56 bits: the mover's discs, and a bit on top of each column to mark its
    /// height.
    #[inline]
    pub fn key(self) -> u64 {
        ((self.mover | self.waiter) + BOTTOM_ROW) | self.mover
    }
}
