//! Cells and directions.

/// A way to face or move on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Away from row 0.
    Down,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, left, down, right: the order in which monsters draw and ghosts settle ties.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The reverse direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change in x and y of one step.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// `U`, `L`, `D` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'L', 'D', 'R'][self as usize]
    }
}

/// A cell, on or off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next cell in `direction`.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// Whether it lies on a board of this size.
    #[inline]
    pub(crate) fn is_within(self, width: usize, height: usize) -> bool {
        (0..width as i32).contains(&self.x) && (0..height as i32).contains(&self.y)
    }

    /// The cells after this one along the straight line to `end`, with no diagonal step.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (across, down) = (end.x - self.x, end.y - self.y);
        let (mut columns, mut rows) = (0, 0);
        (0..self.manhattan(end)).map(move |_| {
            // Whether the line leaves this cell by its side before it does by its top or bottom.
            if (2 * columns + 1) * down.abs() <= (2 * rows + 1) * across.abs() {
                columns += 1;
            } else {
                rows += 1;
            }
            Self::new(
                self.x + columns * across.signum(),
                self.y + rows * down.signum(),
            )
        })
    }

    /// The number of steps to `other` if nothing is in the way.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// A flood fill over cells that are numbered below `count`: which of them can be reached from
/// `starts`, through `neighbours` that are `passable`.
pub(crate) fn flood_fill<Neighbours: IntoIterator<Item = usize>>(
    count: usize,
    starts: impl IntoIterator<Item = usize>,
    neighbours: impl Fn(usize) -> Neighbours,
    passable: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut pending = Vec::from_iter(starts);
    pending.iter().for_each(|&start| reached[start] = true);
    while let Some(cell) = pending.pop() {
        for next in neighbours(cell) {
            if !reached[next] && passable(next) {
                reached[next] = true;
                pending.push(next);
            }
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_cells_stays_by_the_true_line_and_has_no_gap() {
        let start = Cell::new(3, 2);
        for (across, down) in [(20, 5), (-5, 20), (-7, -7), (0, -4), (6, 0), (0, 0)] {
            let end = Cell::new(start.x + across, start.y + down);
            let mut last = start;
            for cell in start.line_to(end) {
                assert_eq!(last.manhattan(cell), 1);
                let error = (cell.x - start.x) * down - (cell.y - start.y) * across;
                assert!(2 * error.abs() <= across.abs() + down.abs(), "{cell:?}");
                last = cell;
            }
            assert_eq!(last, end);
        }
    }
}
