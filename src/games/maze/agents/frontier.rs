//! The frontier and the node store with which the classic graph searches run on a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::maze::grid::{Cost, Grid, number};
use crate::model::Cell;
use crate::search::algorithm::Ties;
use crate::search::best_first::{self, Frontier, NodeStore};
use crate::search::event::Costs;
use crate::search::record::Order;
use crate::search::weighted::reopens;

type Visit = best_first::Visit<Cost, f64>;

/// The frontier, as a priority queue of cells.
pub(super) struct OpenCells {
    order: Order,
    /// A* orders by g + weight * h.
    weight: f64,
    ties: Ties,
    /// The priority, two tie-breaks, and the node's number.
    heap: BinaryHeap<Reverse<(i64, i64, i64, u32)>>,
    pushes: i64,
}

impl OpenCells {
    pub fn new(order: Order, weight: f64, ties: Ties) -> Self {
        Self {
            order,
            weight,
            ties,
            heap: BinaryHeap::new(),
            pushes: 0,
        }
    }
}

impl Frontier for OpenCells {
    type Cost = Cost;
    type Estimate = f64;

    #[inline]
    fn push(&mut self, node: usize, visit: &Visit) -> (Costs, [i64; 3]) {
        self.pushes += 1;
        let (g, h) = (number(visit.cost), visit.estimate);
        let f = self.order.priority(g, h, self.weight).unwrap_or(g);
        let [priority, nearness, age] =
            self.order.rank(self.ties, [f, h], self.pushes, self.pushes);
        self.heap
            .push(Reverse((priority, nearness, age, node as u32)));
        (Costs { g, h, f }, [priority, nearness, age])
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.heap.pop().map(|Reverse((.., node))| node as usize)
    }

    #[inline]
    fn prefers(&self, cost: Cost, visit: &Visit) -> bool {
        self.order
            .takes_new_path(cost < visit.cost, visit.is_closed, reopens(self.weight))
    }
}

/// The cells that a search has reached, indexed by an array over the grid in place of a hash table.
pub(super) struct ReachedCells<'a> {
    grid: &'a Grid,
    /// In the order reached.
    pub nodes: Vec<(Cell, Visit)>,
    /// For each cell of the grid, its index in `nodes`.
    numbers: Vec<u32>,
}

const UNREACHED: u32 = u32::MAX;

impl<'a> ReachedCells<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            nodes: Vec::new(),
            numbers: vec![UNREACHED; grid.area()],
        }
    }
}

impl NodeStore<Cell, Visit> for ReachedCells<'_> {
    #[inline(always)]
    fn find_or_add(&mut self, cell: Cell, visit: impl FnOnce(&Cell) -> Visit) -> (usize, bool) {
        let number = &mut self.numbers[self.grid.index(cell)];
        let is_new = *number == UNREACHED;
        if is_new {
            *number = self.nodes.len() as u32;
            self.nodes.push((cell, visit(&cell)));
        }
        (*number as usize, is_new)
    }

    #[inline(always)]
    fn node(&self, number: usize) -> (&Cell, &Visit) {
        let (cell, visit) = &self.nodes[number];
        (cell, visit)
    }

    #[inline(always)]
    fn visit_mut(&mut self, number: usize) -> &mut Visit {
        &mut self.nodes[number].1
    }
}
