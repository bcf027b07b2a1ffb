//! An arrangement of tiles, and how it changes. Cells are numbered in reading order from 0.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::model::{Cell, Direction};

pub(super) const MOST_CELLS: usize = 25;
/// The number of rectangles that are at least 2 x 2 and have at most [`MOST_CELLS`].
pub(super) const SHAPES: usize = 38;

/// The blank's moves in the order that settles ties.
const MOVES: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

/// The blank's move from one cell to another, which IDA* can play and undo.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub from: u8,
    pub to: u8,
}

/// The moves from a board, each with the estimate of the board that it leads to.
pub(super) type Children = arrayvec::ArrayVec<(Slide, u32), 4>;

/// What depends only on a board's shape, precomputed so that searches need no division.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    width: u8,
    area: u8,
    cells: [Cell; MOST_CELLS],
    /// For each cell, the number of its exits, and each one's direction and the cell that it leads
    /// to.
    exits: [(usize, [(Direction, u8); 4]); MOST_CELLS],
    /// For a cell and a number n above 0, the rows and columns from that cell to cell n - 1.
    pub distances: [[u8; MOST_CELLS + 1]; MOST_CELLS],
}

static LAYOUTS: [Layout; SHAPES] = {
    let mut layouts = [Layout::new(2, 2); SHAPES];
    let mut count = 0;
    let mut width = 2;
    while count < SHAPES {
        let mut height = 2;
        while width * height <= MOST_CELLS as i32 {
            layouts[count] = Layout::new(width, height);
            count += 1;
            height += 1;
        }
        width += 1;
    }
    layouts
};

impl Layout {
    const fn new(width: i32, height: i32) -> Self {
        let area = width * height;
        let mut layout = Self {
            width: width as u8,
            area: area as u8,
            cells: [Cell::new(0, 0); MOST_CELLS],
            exits: [(0, [(Direction::Up, 0); 4]); MOST_CELLS],
            distances: [[0; MOST_CELLS + 1]; MOST_CELLS],
        };
        let mut index = 0;
        while index < area {
            let at = index as usize;
            let cell = Cell::new(index % width, index / width);
            layout.cells[at] = cell;
            let (count, exits) = &mut layout.exits[at];
            let mut way = 0;
            while way < MOVES.len() {
                let Cell { x, y } = cell.step(MOVES[way]);
                if 0 <= x && x < width && 0 <= y && y < height {
                    exits[*count] = (MOVES[way], (y * width + x) as u8);
                    *count += 1;
                }
                way += 1;
            }
            let mut home = 0;
            while home < area {
                layout.distances[at][home as usize + 1] =
                    cell.manhattan(Cell::new(home % width, home / width)) as u8;
                home += 1;
            }
            index += 1;
        }
        layout
    }
}

/// Whether `area` cells make a board of this width.
pub(super) fn is_shape(area: usize, width: usize) -> bool {
    width >= 2 && area.is_multiple_of(width) && (2 * width..=MOST_CELLS).contains(&area)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tiles {
    /// The tile on each cell, with 0 for the blank and past the board's end.
    pub numbers: [u8; MOST_CELLS],
    blank: u8,
    shape: u8,
}

/// A search has boards of only one shape, so hashing the numbers is enough.
impl Hash for Tiles {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.numbers);
    }
}

impl Tiles {
    /// `tiles` has one 0, and makes a board of this `width`.
    pub fn new(tiles: &[u8], width: usize) -> Self {
        let fits =
            |layout: &Layout| [layout.width, layout.area].map(usize::from) == [width, tiles.len()];
        let shape = LAYOUTS.iter().position(fits);
        let blank = tiles.iter().position(|&tile| tile == 0);
        let mut numbers = [0; MOST_CELLS];
        numbers[..tiles.len()].copy_from_slice(tiles);
        Self {
            numbers,
            blank: blank.expect("a board has a blank") as u8,
            shape: shape.expect("the shape was checked") as u8,
        }
    }

    /// The same board with other numbers on its tiles. 0 must stay 0.
    pub fn renumbered(self, number: impl FnMut(u8) -> u8) -> Self {
        Self {
            numbers: self.numbers.map(number),
            ..self
        }
    }

    /// A number below [`SHAPES`] that boards share if they are equally wide and high.
    #[inline]
    pub fn shape(&self) -> usize {
        self.shape.into()
    }

    #[inline]
    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[self.shape()]
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.layout().width.into()
    }

    pub fn height(&self) -> usize {
        self.area() / self.width()
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.layout().area.into()
    }

    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.numbers[..self.area()]
    }

    #[inline]
    pub fn tile(&self, at: u8) -> u8 {
        self.numbers[usize::from(at)]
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

    /// The blank's moves, but for the one that would undo `last`.
    #[inline(always)]
    pub fn slides_after(&self, last: Option<Slide>) -> impl Iterator<Item = Slide> + use<> {
        let from = self.blank();
        let onward = self
            .exits()
            .iter()
            .filter(move |(_, to)| last.is_none_or(|last| last.from != *to));
        onward.map(move |&(_, to)| Slide { from, to })
    }

    /// The blank's moves in the order that settles ties, each with the cell that it goes to.
    #[inline]
    pub fn exits(&self) -> &'static [(Direction, u8)] {
        let (count, exits) = &self.layout().exits[usize::from(self.blank)];
        &exits[..*count]
    }

    /// The action that takes the blank from one cell to its neighbour `to`.
    pub fn way_of(&self, from: u8, to: u8) -> Direction {
        let (count, exits) = &self.layout().exits[usize::from(from)];
        let exit = exits[..*count].iter().find(|exit| exit.1 == to);
        exit.expect("the cells are neighbours").0
    }

    /// Slides the tile at `from`, which is next to the blank, into the blank.
    #[inline]
    pub fn slide(&mut self, from: u8) {
        self.numbers[usize::from(self.blank)] = self.tile(from);
        self.numbers[usize::from(from)] = 0;
        self.blank = from;
    }

    /// The cell that the blank reaches by a legal move.
    #[inline]
    pub fn towards(&self, way: Direction) -> u8 {
        let (across, down) = way.offset();
        (i32::from(self.blank) + across + down * i32::from(self.layout().width)) as u8
    }

    /// The rows, with `separator` between them.
    pub fn rows(&self, separator: &str) -> String {
        let rows = self.tiles().chunks(self.width());
        rows.map(|row| row.iter().join(" ")).join(separator)
    }
}

/// The tiles on one line, as a level takes them. Unless the board is square, `/` separates its
/// rows.
impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_square = self.width() == self.height();
        f.write_str(&self.rows(if is_square { " " } else { " / " }))
    }
}
