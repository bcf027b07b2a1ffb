//! Marking any number of cells with a limited number of marks.

use itertools::Itertools;

use crate::model::Cell;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point};

/// A set of cells. On a board too large to mark one by one, it holds square blocks of them.
pub(super) struct Blocks {
    /// The cells along a block's side.
    side: i32,
    columns: usize,
    is_marked: Vec<bool>,
}

/// The cells that a search expanded, in a form small enough for an agent to keep with its plan.
pub struct ClosedCells(Blocks);

impl Blocks {
    pub fn new(board: Point, cells: impl Iterator<Item = Cell>) -> Self {
        let single = Self::of_side(1, board, cells);
        if single.corners().nth(Overlay::MAX_MARKS).is_none() {
            return single;
        }
        // The blocks at the edges stick out, and so are a few more than the area accounts for.
        let cells_a_block = board.x * board.y / (0.8 * Overlay::MAX_MARKS as f32);
        Self::of_side(cells_a_block.sqrt().ceil() as i32, board, single.corners())
    }

    fn of_side(side: i32, board: Point, cells: impl Iterator<Item = Cell>) -> Self {
        let [columns, rows] =
            [board.x, board.y].map(|length| (length / side as f32).ceil() as usize);
        let mut is_marked = vec![false; columns * rows];
        for cell in cells {
            let index = (cell.y / side) as usize * columns + (cell.x / side) as usize;
            if let Some(is_marked) = is_marked.get_mut(index) {
                *is_marked = true;
            }
        }
        Self {
            side,
            columns,
            is_marked,
        }
    }

    /// The top left cell of each marked block.
    fn corners(&self) -> impl Iterator<Item = Cell> {
        let marked = self.is_marked.iter().positions(|&is_marked| is_marked);
        marked.map(|index| {
            let column = (index % self.columns) as i32;
            let row = (index / self.columns) as i32;
            Cell::new(column * self.side, row * self.side)
        })
    }

    /// `overlay` with its glyph on each block. `hint` is asked only about single cells.
    pub fn fill(&self, mut overlay: Overlay, hint: impl Fn(Cell) -> Option<String>) -> Overlay {
        let side = self.side as f32;
        for corner in self.corners() {
            let offset = Point::new(corner.x as f32, corner.y as f32);
            let glyph = overlay.glyph_at(Cell::default()).placed(side, offset);
            let hint = if self.side == 1 { hint(corner) } else { None };
            overlay.push(Mark { hint, ..glyph });
        }
        overlay
    }
}

impl ClosedCells {
    pub fn new(board: Point, cells: impl Iterator<Item = Cell>) -> Self {
        Self(Blocks::new(board, cells))
    }

    pub fn overlay(&self) -> Overlay {
        self.0.fill(closed_overlay(Glyph::Square), |_| None)
    }
}

pub(super) fn closed_overlay(glyph: Glyph) -> Overlay {
    let help = "The cells that the search has expanded.";
    Overlay::new("Expanded", Ink::Sky, glyph, help)
}
