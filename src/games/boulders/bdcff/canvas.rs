//! A start map while it is being drawn.

use super::values::Named;
use crate::games::boulders::layout::{Layout, Spot};
use crate::model::Cell;

pub(super) struct Canvas<'a> {
    pub layout: Layout,
    pub cells: Vec<Named<'a>>,
    /// Whether what is drawn outside the cave wraps round, and is not dropped.
    pub wraps: bool,
}

impl<'a> Canvas<'a> {
    pub fn get(&self, cell: Cell) -> Option<Named<'a>> {
        self.spot(cell).map(|spot| self.cells[spot])
    }

    pub fn draw(&mut self, cell: Cell, element: Named<'a>) {
        if let Some(spot) = self.spot(cell).filter(|_| !element.is_none()) {
            self.cells[spot] = element;
        }
    }

    fn spot(&self, cell: Cell) -> Option<Spot> {
        let layout = &self.layout;
        let is_drawn = match (self.wraps, layout.has_line_shift) {
            (false, _) => layout.contains(cell),
            (true, false) => true,
            // It may move to another row, but not from the bottom to the top.
            (true, true) => {
                (0..layout.spots() as i32).contains(&(cell.y * layout.width as i32 + cell.x))
            }
        };
        is_drawn.then(|| layout.spot(cell))
    }
}

/// The cells between two corners, which may be given in any order.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub top_left: Cell,
    pub bottom_right: Cell,
}

impl Rectangle {
    pub fn new(one: Cell, other: Cell) -> Self {
        Self {
            top_left: Cell::new(one.x.min(other.x), one.y.min(other.y)),
            bottom_right: Cell::new(one.x.max(other.x), one.y.max(other.y)),
        }
    }

    pub fn area(self) -> u64 {
        let (first, last) = (self.top_left, self.bottom_right);
        (u64::from(first.x.abs_diff(last.x)) + 1) * (u64::from(first.y.abs_diff(last.y)) + 1)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (first, last) = (self.top_left, self.bottom_right);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    pub fn is_outline(self, cell: Cell) -> bool {
        [self.top_left, self.bottom_right]
            .iter()
            .any(|corner| corner.x == cell.x || corner.y == cell.y)
    }
}
