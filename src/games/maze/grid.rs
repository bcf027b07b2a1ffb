//! The eight steps, and the terrain: what each cell costs, and which steps lead out of it.

use crate::model::Cell;

/// A step to a neighbouring cell. The last four need the rule `moves=8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Up and left at once.
    UpLeft,
    /// Up and right at once.
    UpRight,
    /// Down and left at once.
    DownLeft,
    /// Down and right at once.
    DownRight,
}

impl Action {
    /// In the order that settles ties.
    pub(super) const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// The change in x and y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const ACROSS: [i32; 8] = [0, 0, -1, 1, -1, 1, -1, 1];
        const DOWN: [i32; 8] = [-1, 1, 0, 0, -1, -1, 1, 1];
        (ACROSS[self as usize], DOWN[self as usize])
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }
}

/// The longest side of a maze, in cells.
pub(super) const MAX_SIDE: usize = 1024;
/// The value stored as the cost of a wall.
pub(super) const WALL: u8 = 0;

/// A cost in fixed point, so that equal paths cost exactly the same in whatever order they are
/// summed.
pub(super) type Cost = u64;
/// The cost of a straight step onto plain floor.
pub(super) const STRAIGHT: Cost = 1 << 38;
pub(super) const DIAGONAL: Cost = (std::f64::consts::SQRT_2 * STRAIGHT as f64) as Cost;

#[inline]
fn length(is_diagonal: bool) -> Cost {
    if is_diagonal { DIAGONAL } else { STRAIGHT }
}

/// `cost` as a float, rounded to the eight decimals that are exact.
pub(super) fn number(cost: Cost) -> f64 {
    (cost as f64 / STRAIGHT as f64 * 1e8).round() / 1e8
}

#[derive(Clone)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    pub has_diagonals: bool,
    /// Row by row, the cost of entering each cell: 1 to 9, or [`WALL`].
    costs: Vec<u8>,
    /// For each cell, a bit for each legal action.
    exits: Vec<u8>,
}

impl Grid {
    pub fn new(width: usize, costs: Vec<u8>, has_diagonals: bool) -> Self {
        let mut grid = Self {
            width,
            height: costs.len() / width,
            has_diagonals,
            costs,
            exits: Vec::new(),
        };
        grid.exits = grid.cells().map(|cell| grid.find_exits(cell)).collect();
        grid
    }

    fn find_exits(&self, cell: Cell) -> u8 {
        let is_open = |dx, dy| self.terrain(Cell::new(cell.x + dx, cell.y + dy)) != WALL;
        let count = if self.has_diagonals { 8 } else { 4 };
        let mut exits = 0;
        for &action in &Action::ALL[..count] {
            let (dx, dy) = action.offset();
            // A diagonal step cuts no corner.
            if is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy) {
                exits |= 1 << action as u8;
            }
        }
        exits
    }

    pub fn area(&self) -> usize {
        self.costs.len()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let width = self.width as i32;
        (0..self.height as i32).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width as i32).contains(&cell.x) && (0..self.height as i32).contains(&cell.y)
    }

    /// The index, in reading order, of a cell that is on the map.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The cost of entering `cell`. Beyond the edge is wall.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> u8 {
        if self.contains(cell) {
            self.costs[self.index(cell)]
        } else {
            WALL
        }
    }

    /// The least cost of any cell.
    pub fn cheapest(&self) -> u8 {
        let open = self.costs.iter().copied().filter(|&cost| cost != WALL);
        open.min().unwrap_or(1)
    }

    /// An upper bound on the cost of one step.
    pub fn costliest_step(&self) -> Cost {
        length(self.has_diagonals) * Cost::from(self.costs.iter().copied().max().unwrap_or(1))
    }

    /// The legal actions on `cell`, in the order that settles ties.
    #[inline]
    pub fn actions(&self, cell: Cell) -> impl Iterator<Item = Action> + use<> {
        let mut exits = self.exits[self.index(cell)];
        std::iter::from_fn(move || {
            let action = *Action::ALL.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            Some(action)
        })
    }

    /// Each of those actions, with where it leads and what it costs.
    #[inline]
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Action, Cell, Cost)> + use<'_> {
        self.actions(cell).map(move |action| {
            let (next, cost) = self.step(cell, action);
            (action, next, cost)
        })
    }

    /// Where a legal action leads, and what it costs.
    #[inline]
    pub fn step(&self, cell: Cell, action: Action) -> (Cell, Cost) {
        let (dx, dy) = action.offset();
        let next = Cell::new(cell.x + dx, cell.y + dy);
        let terrain = Cost::from(self.costs[self.index(next)]);
        (next, length(action.is_diagonal()) * terrain)
    }

    /// The cost between two cells if all were plain floor.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> Cost {
        let dx = Cost::from(from.x.abs_diff(to.x));
        let dy = Cost::from(from.y.abs_diff(to.y));
        if self.has_diagonals {
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        } else {
            (dx + dy) * STRAIGHT
        }
    }

    pub fn connects(&self, from: Cell, to: Cell) -> bool {
        let mut is_reached = vec![false; self.area()];
        is_reached[self.index(from)] = true;
        let mut open = vec![from];
        while let Some(cell) = open.pop() {
            for (_, next, _) in self.steps(cell) {
                if !is_reached[self.index(next)] {
                    is_reached[self.index(next)] = true;
                    open.push(next);
                }
            }
        }
        is_reached[self.index(to)]
    }
}
