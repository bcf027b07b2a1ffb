//! The terrain: what each cell costs, and which steps lead out of it.

use std::ops::RangeInclusive;

use super::Action;
use crate::model::text::round_to;
use crate::model::{Cell, flood_fill};

/// The longest side of a maze, in cells.
pub(super) const MAX_SIDE: usize = 1024;
/// The value stored as the cost of a wall.
pub(super) const WALL: Cost = 0;
/// What a cell may cost.
pub(super) const COSTS: RangeInclusive<f64> = 0.000_001..=1_000_000.0;
/// The limit on the sum of all cells' costs, which keeps the cost of any path within a [`Cost`].
pub(super) const MOST_IN_ALL: u64 = 40_000_000;

/// The bits for a barrier, which is a thin wall between a cell and its neighbour.
pub(super) const RIGHT: u8 = 1;
pub(super) const BELOW: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moves {
    Four,
    /// A diagonal step needs both cells beside it to be open.
    Eight,
    EightCuttingCorners,
}

/// A cost in fixed point, so that equal paths cost exactly the same in whatever order they are
/// summed.
pub(super) type Cost = u64;
/// The cost of a straight step onto plain floor.
pub(super) const STRAIGHT: Cost = 1 << 38;
pub(super) const DIAGONAL: Cost = (std::f64::consts::SQRT_2 * STRAIGHT as f64) as Cost;

/// The cost of a step onto a cell of cost `terrain`.
#[inline]
pub(super) fn step_cost(is_diagonal: bool, terrain: Cost) -> Cost {
    if is_diagonal {
        (u128::from(DIAGONAL) * u128::from(terrain) / u128::from(STRAIGHT)) as Cost
    } else {
        terrain
    }
}

/// A cell's `cost` in fixed point. It is rounded to six decimals, so that it can be written again.
pub(super) fn fixed(cost: f64) -> Cost {
    (round_to(cost, 1e6) * STRAIGHT as f64).round() as Cost
}

/// `cost` as a float, rounded to the eight decimals that are exact.
pub(super) fn number(cost: Cost) -> f64 {
    round_to(cost as f64 / STRAIGHT as f64, 1e8)
}

#[derive(Clone)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    pub moves: Moves,
    /// The least and the greatest cost of an open cell.
    pub cheapest: Cost,
    pub costliest: Cost,
    /// Row by row, the cost of entering each cell, or [`WALL`].
    costs: Vec<Cost>,
    /// The barriers of each cell. It is empty if there are none.
    barriers: Vec<u8>,
    /// For each cell, a bit for each legal action.
    exits: Vec<u8>,
}

impl Grid {
    pub fn new(width: usize, costs: Vec<Cost>, barriers: Vec<u8>, moves: Moves) -> Self {
        let open = || costs.iter().copied().filter(|&cost| cost != WALL);
        let has_barriers = barriers.iter().any(|&bits| bits != 0);
        let mut grid = Self {
            width,
            height: costs.len() / width,
            moves,
            cheapest: open().min().unwrap_or(STRAIGHT),
            costliest: open().max().unwrap_or(STRAIGHT),
            costs,
            barriers: if has_barriers { barriers } else { Vec::new() },
            exits: Vec::new(),
        };
        grid.exits = grid.cells().map(|cell| grid.find_exits(cell)).collect();
        grid
    }

    /// The same grid, but for the cost of one cell.
    pub fn with_terrain(&self, cell: Cell, cost: Cost) -> Self {
        let mut costs = self.costs.clone();
        costs[self.index(cell)] = cost;
        Self::new(self.width, costs, self.barriers.clone(), self.moves)
    }

    fn find_exits(&self, cell: Cell) -> u8 {
        let is_open = |cell| self.terrain(cell) != WALL;
        let is_legal = |action: &&Action| {
            let (dx, dy) = action.offset();
            let to = Cell::new(cell.x + dx, cell.y + dy);
            // The cells beside a diagonal step. For a straight one they are its two ends.
            let mut beside = [Cell::new(to.x, cell.y), Cell::new(cell.x, to.y)].into_iter();
            let is_clear = |via| {
                !self.has_barriers() || !(self.separates(cell, via) || self.separates(via, to))
            };
            is_open(to)
                && match self.moves {
                    Moves::EightCuttingCorners => beside.any(is_clear),
                    _ => beside.all(|via| is_open(via) && is_clear(via)),
                }
        };
        let count = if self.has_diagonals() { 8 } else { 4 };
        let legal = Action::ALL[..count].iter().filter(is_legal);
        legal.fold(0, |exits, &action| exits | 1 << action as u8)
    }

    /// Whether a barrier lies between two cells that are side by side, or the same.
    fn separates(&self, one: Cell, other: Cell) -> bool {
        let first = Cell::new(one.x.min(other.x), one.y.min(other.y));
        one != other && self.has_barrier(first, if one.y == other.y { RIGHT } else { BELOW })
    }

    /// `side` is [`RIGHT`] or [`BELOW`].
    pub fn has_barrier(&self, cell: Cell, side: u8) -> bool {
        self.has_barriers() && self.barriers[self.index(cell)] & side != 0
    }

    pub fn has_barriers(&self) -> bool {
        !self.barriers.is_empty()
    }

    #[inline]
    pub fn has_diagonals(&self) -> bool {
        self.moves != Moves::Four
    }

    /// Whether every open cell is plain floor.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.cheapest == STRAIGHT && self.costliest == STRAIGHT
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
        cell.is_within(self.width, self.height)
    }

    /// The index, in reading order, of a cell that is on the map.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The cost of entering `cell`. Beyond the edge is wall.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Cost {
        if self.contains(cell) {
            self.costs[self.index(cell)]
        } else {
            WALL
        }
    }

    /// An upper bound on the cost of one step.
    pub fn costliest_step(&self) -> Cost {
        step_cost(self.has_diagonals(), self.costliest)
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
        // On a large map, not reading the cost saves a cache miss.
        let terrain = if self.is_uniform() {
            STRAIGHT
        } else {
            self.costs[self.index(next)]
        };
        (next, step_cost(action.is_diagonal(), terrain))
    }

    /// The cost between two cells if all were plain floor.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> Cost {
        let dx = Cost::from(from.x.abs_diff(to.x));
        let dy = Cost::from(from.y.abs_diff(to.y));
        if self.has_diagonals() {
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        } else {
            (dx + dy) * STRAIGHT
        }
    }

    /// Whether a path leads from `from` to any of `goals`.
    pub fn connects(&self, from: Cell, goals: &[Cell]) -> bool {
        let neighbours = |index: usize| {
            let cell = Cell::new((index % self.width) as i32, (index / self.width) as i32);
            self.steps(cell).map(|(_, next, _)| self.index(next))
        };
        let is_reached = flood_fill(self.area(), [self.index(from)], neighbours, |_| true);
        goals.iter().any(|&goal| is_reached[self.index(goal)])
    }
}
