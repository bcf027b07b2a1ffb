//! An arrangement of tiles, and how it changes. Cells are numbered in reading order from 0.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::model::{Cell, Direction};

pub(super) const MOST_CELLS: usize = 25;

/// The blank's moves in the order that settles ties.
pub(super) const MOVES: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

/// What depends only on a board's size, tabled so that no search divides.
struct Layout {
    goal: [u8; MOST_CELLS],
    cells: [Cell; MOST_CELLS],
    /// For each cell, the first so many of: a way to go, and the cell that it leads to.
    exits: [(usize, [(Direction, u8); 4]); MOST_CELLS],
    /// By cell and tile, the rows and columns to the tile's home; 0 for the blank.
    distances: [[u8; MOST_CELLS]; MOST_CELLS],
}

static LAYOUTS: [Layout; 3] = [Layout::new(3), Layout::new(4), Layout::new(5)];

impl Layout {
    const fn new(side: i32) -> Self {
        let mut layout = Self {
            goal: [0; MOST_CELLS],
            cells: [Cell::new(0, 0); MOST_CELLS],
            exits: [(0, [(Direction::Up, 0); 4]); MOST_CELLS],
            distances: [[0; MOST_CELLS]; MOST_CELLS],
        };
        let mut index = 0;
        while index < side * side {
            let at = index as usize;
            let cell = Cell::new(index % side, index / side);
            layout.goal[at] = ((index + 1) % (side * side)) as u8;
            layout.cells[at] = cell;
            let (count, exits) = &mut layout.exits[at];
            let mut way = 0;
            while way < MOVES.len() {
                let Cell { x, y } = cell.step(MOVES[way]);
                if 0 <= x && x < side && 0 <= y && y < side {
                    exits[*count] = (MOVES[way], (y * side + x) as u8);
                    *count += 1;
                }
                way += 1;
            }
            let mut home = 0;
            while home < side * side - 1 {
                layout.distances[at][home as usize + 1] =
                    cell.manhattan(Cell::new(home % side, home / side)) as u8;
                home += 1;
            }
            index += 1;
        }
        layout
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    /// The tile on each cell, with 0 for the blank and past the board's end.
    tiles: [u8; MOST_CELLS],
    blank: u8,
    side: u8,
}

impl Board {
    /// The goal for a `side` from 3 to 5.
    pub fn solved(side: usize) -> Self {
        Self {
            tiles: LAYOUTS[side - 3].goal,
            blank: (side * side - 1) as u8,
            side: side as u8,
        }
    }

    /// `tiles` holds each number below 9, 16 or 25 once.
    pub fn new(tiles: &[u8]) -> Self {
        let blank = tiles
            .iter()
            .position(|&tile| tile == 0)
            .expect("a board has a blank") as u8;
        let mut board = Self {
            tiles: [0; MOST_CELLS],
            blank,
            side: tiles.len().isqrt() as u8,
        };
        board.tiles[..tiles.len()].copy_from_slice(tiles);
        board
    }

    #[inline]
    fn layout(&self) -> &'static Layout {
        &LAYOUTS[self.side() - 3]
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.side.into()
    }

    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.side() * self.side()]
    }

    #[inline]
    pub fn tile(&self, at: u8) -> u8 {
        self.tiles[usize::from(at)]
    }

    /// Each cell with its tile, leaving out the blank.
    pub fn placed(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..)
            .zip(self.tiles().iter().copied())
            .filter(|&(_, tile)| tile != 0)
    }

    #[inline]
    pub fn blank(&self) -> u8 {
        self.blank
    }

    #[inline]
    pub fn cell(&self, at: u8) -> Cell {
        self.layout().cells[usize::from(at)]
    }

    /// The blank's moves in [`MOVES`]' order, each with the cell that it goes to.
    #[inline]
    pub fn exits(&self) -> &'static [(Direction, u8)] {
        let (count, exits) = &self.layout().exits[usize::from(self.blank)];
        &exits[..*count]
    }

    /// Slides the tile at `from`, which is next to the blank, into the blank.
    #[inline]
    pub fn slide(&mut self, from: u8) {
        self.tiles[usize::from(self.blank)] = self.tile(from);
        self.tiles[usize::from(from)] = 0;
        self.blank = from;
    }

    /// The board after [`Board::slide`].
    #[inline]
    pub fn after(mut self, from: u8) -> Self {
        self.slide(from);
        self
    }

    /// The cell that the blank reaches by a legal move.
    #[inline]
    pub fn towards(&self, way: Direction) -> u8 {
        let (across, down) = way.offset();
        (i32::from(self.blank) + across + down * i32::from(self.side)) as u8
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = (Direction, Self)> {
        self.exits()
            .iter()
            .map(move |&(way, from)| (way, self.after(from)))
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.tiles == self.layout().goal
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

    /// The pairs of tiles that stand in the wrong order, reading row by row.
    pub fn inversions(&self) -> u32 {
        let later_and_less = |(at, tile)| {
            self.tiles()[usize::from(at)..]
                .iter()
                .filter(move |&&b| b != 0 && b < tile)
        };
        self.placed().flat_map(later_and_less).count() as u32
    }

    pub fn rows_below_blank(&self) -> u32 {
        (self.side - 1 - self.blank / self.side).into()
    }

    pub fn is_solvable(&self) -> bool {
        let rows = if self.side.is_multiple_of(2) {
            self.rows_below_blank()
        } else {
            0
        };
        (self.inversions() + rows).is_multiple_of(2)
    }
}

/// The tiles on one line, as a level takes them.
impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().iter().format(" ").fmt(f)
    }
}
