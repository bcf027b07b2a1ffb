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
