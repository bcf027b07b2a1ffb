//! The exact cost from each cell to the goal, to judge a search's estimates and its path by.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::model::{Cell, GridProblem};
use crate::search::record::{ROOT, Record, exceeds};

/// On a larger board, finding them would delay every decision that is shown.
const MOST_CELLS: usize = 100_000;

pub(super) struct TrueCosts {
    pub goal: Cell,
    cells: IndexMap<Cell, Reached, FxBuildHasher>,
}

struct Reached {
    /// The steps that lead here: the index of the cell that each comes from, and its cost.
    steps_in: Vec<(usize, f64)>,
    to_goal: f64,
}

impl TrueCosts {
    /// Gives `None` unless `record` is a search of this very problem, with the same step costs.
    pub fn new(problem: &GridProblem<'_>, record: &Record) -> Option<Self> {
        let mut costs = Self::reachable(problem)?;
        costs.search_backwards()?;
        let cell = |node| record[node].label.cell();
        let mut nodes = record.generated(record.last_step()).skip(1);
        let has_same_steps = nodes.all(|node| {
            let parent = record[node].parent;
            let given = record[node].g.get().zip(record[parent].g.get());
            let cost = cell(parent).zip(cell(node));
            let cost = cost.and_then(|(from, to)| costs.of_step(from, to));
            given.zip(cost).is_some_and(|((g, before), cost)| {
                !exceeds(g - before, cost) && !exceeds(cost, g - before)
            })
        });
        let goal = record.goal().map_or(Some(problem.goal), cell);
        let has_same_ends = cell(ROOT) == Some(problem.start) && goal == Some(problem.goal);
        (has_same_steps && has_same_ends).then_some(costs)
    }

    fn reachable(problem: &GridProblem<'_>) -> Option<Self> {
        let unknown = || Reached {
            steps_in: Vec::new(),
            to_goal: f64::INFINITY,
        };
        let mut cells = IndexMap::from_iter([(problem.start, unknown())]);
        let mut index = 0;
        while let Some((&cell, _)) = cells.get_index(index) {
            for (next, cost) in (problem.steps)(cell) {
                let reached = cells.entry(next).or_insert_with(unknown);
                reached.steps_in.push((index, cost));
            }
            if cells.len() > MOST_CELLS {
                return None;
            }
            index += 1;
        }
        let goal = problem.goal;
        Some(Self { goal, cells })
    }

    /// Dijkstra's algorithm from the goal. Costs are never negative, so their bits sort as they do.
    fn search_backwards(&mut self) -> Option<()> {
        let goal = self.cells.get_index_of(&self.goal)?;
        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((bits, index))) = frontier.pop() {
            let (cost, reached) = (f64::from_bits(bits), &mut self.cells[index]);
            if reached.to_goal.is_infinite() {
                reached.to_goal = cost;
                let before = reached.steps_in.iter();
                frontier
                    .extend(before.map(|&(from, step)| Reverse(((cost + step).to_bits(), from))));
            }
        }
        Some(())
    }

    /// The cost of the step between two cells, if there is one.
    pub fn of_step(&self, from: Cell, to: Cell) -> Option<f64> {
        let from = self.cells.get_index_of(&from)?;
        let mut steps = self.cells.get(&to)?.steps_in.iter();
        Some(steps.find(|(other, _)| *other == from)?.1)
    }

    pub fn to_goal(&self, cell: Cell) -> Option<f64> {
        Some(self.cells.get(&cell)?.to_goal)
    }
}
