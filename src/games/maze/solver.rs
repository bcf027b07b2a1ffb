//! The least cost between two cells, by an unrecorded A* with a bucket queue.
//!
//! A bucket holds the open cells whose g + h agree to a sixteenth of a step, and is a stack. So a
//! cell may be expanded before its cheapest path is known, and is then reopened. The cost is still
//! exact, since the search ends only when the goal's bucket is empty.
//!
//! That needs one goal, and costs from 1 to 9. Any other maze is solved by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Action;
use super::grid::{Cost, Grid, STRAIGHT};
use crate::model::Cell;

const BUCKET_WIDTH: Cost = STRAIGHT / 16;
/// One step raises g + h by less than 15, so this many buckets suffice as a circular buffer.
const BUCKETS: usize = 256;

/// It reuses its allocations from one search to the next.
pub(super) struct Solver {
    pub grid: Grid,
    /// For each cell, the least g so far.
    costs: Vec<Cost>,
    /// The cells whose g must be forgotten before the next search.
    reached: Vec<u32>,
    /// Open cells, each with the g at which it was queued.
    buckets: Vec<Vec<(Cell, Cost)>>,
}

impl Solver {
    pub fn new(grid: Grid) -> Self {
        Self {
            costs: vec![Cost::MAX; grid.area()],
            grid,
            reached: Vec::new(),
            buckets: vec![Vec::new(); BUCKETS],
        }
    }

    /// The goal that costs least to reach, and that cost.
    pub fn nearest(&mut self, start: Cell, goals: &[Cell]) -> Option<(Cell, Cost)> {
        match *goals {
            [goal] if self.grid.cheapest >= STRAIGHT && self.grid.costliest <= 9 * STRAIGHT => {
                Some((goal, self.least_cost(start, goal)?))
            }
            _ => dijkstra(&self.grid, start, goals),
        }
    }

    fn least_cost(&mut self, start: Cell, goal: Cell) -> Option<Cost> {
        if is_in_plain_sight(&self.grid, start, goal) {
            return Some(self.grid.distance(start, goal));
        }
        let Self {
            grid,
            costs,
            reached,
            buckets,
        } = self;
        let bucket_of = |cell, cost: Cost| (cost + grid.distance(cell, goal)) / BUCKET_WIDTH;
        let place = |bucket: Cost| (bucket % BUCKETS as Cost) as usize;
        let goal_index = grid.index(goal);
        let mut bucket = bucket_of(start, 0);
        let mut last_bucket = bucket;
        costs[grid.index(start)] = 0;
        reached.push(grid.index(start) as u32);
        buckets[place(bucket)].push((start, 0));
        while bucket <= last_bucket && bucket * BUCKET_WIDTH < costs[goal_index] {
            while let Some((cell, cost)) = buckets[place(bucket)].pop() {
                let is_stale = cost > costs[grid.index(cell)];
                if is_stale || cost + grid.distance(cell, goal) >= costs[goal_index] {
                    continue;
                }
                for action in grid.actions(cell) {
                    let (next, step) = grid.step(cell, action);
                    let known = &mut costs[grid.index(next)];
                    if cost + step < *known {
                        if *known == Cost::MAX {
                            reached.push(grid.index(next) as u32);
                        }
                        *known = cost + step;
                        let later = bucket_of(next, *known);
                        buckets[place(later)].push((next, *known));
                        last_bucket = last_bucket.max(later);
                    }
                }
            }
            bucket += 1;
        }

        let least = costs[goal_index];
        for index in reached.drain(..) {
            costs[index as usize] = Cost::MAX;
        }
        for bucket in buckets {
            bucket.clear();
        }
        (least != Cost::MAX).then_some(least)
    }
}

fn dijkstra(grid: &Grid, start: Cell, goals: &[Cell]) -> Option<(Cell, Cost)> {
    let mut is_closed = vec![false; grid.area()];
    let mut frontier = BinaryHeap::from([Reverse((0, start.y, start.x))]);
    while let Some(Reverse((cost, y, x))) = frontier.pop() {
        let cell = Cell::new(x, y);
        if goals.contains(&cell) {
            return Some((cell, cost));
        }
        if !std::mem::replace(&mut is_closed[grid.index(cell)], true) {
            let open = grid
                .steps(cell)
                .filter(|&(_, next, _)| !is_closed[grid.index(next)]);
            frontier.extend(open.map(|(_, next, step)| Reverse((cost + step, next.y, next.x))));
        }
    }
    None
}

/// Whether heading straight for the goal gets there over plain floor, which is then a cheapest
/// path.
fn is_in_plain_sight(grid: &Grid, start: Cell, goal: Cell) -> bool {
    let mut cell = start;
    while cell != goal {
        let heading = ((goal.x - cell.x).signum(), (goal.y - cell.y).signum());
        let mut actions = grid.actions(cell);
        let Some(action) = actions.find(|action: &Action| action.offset() == heading) else {
            return false;
        };
        cell = grid.step(cell, action).0;
        if grid.terrain(cell) != STRAIGHT {
            return false;
        }
    }
    true
}
