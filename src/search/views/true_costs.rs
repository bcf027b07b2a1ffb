//! The exact cost from each cell to the goal, to judge a search's estimates and its path by.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::model::{Cell, GridProblem};
use crate::search::exact_costs::exact_costs;
use crate::search::record::{ROOT, Record, exceeds};

/// On a larger board, finding them would delay every decision that is shown.
const MOST_CELLS: usize = 100_000;

pub(super) struct TrueCosts {
    pub goal: Cell,
    /// The steps that lead to each cell: the index of the cell that each comes from, and its cost.
    steps_in: IndexMap<Cell, Vec<(usize, f64)>, FxBuildHasher>,
    /// By the index of the cell.
    to_goal: Vec<f64>,
}

impl TrueCosts {
    /// Gives `None` unless `record` is a search of this very problem, with the same step costs.
    pub fn new(problem: &GridProblem<'_>, record: &Record) -> Option<Self> {
        let costs = Self::of(problem)?;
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

    /// Gives `None` if the goal cannot be reached, or too many cells can.
    fn of(problem: &GridProblem<'_>) -> Option<Self> {
        let mut steps_in = IndexMap::from_iter([(problem.start, Vec::new())]);
        let mut index = 0;
        while let Some((&cell, _)) = steps_in.get_index(index) {
            for (next, cost) in (problem.steps)(cell) {
                steps_in.entry(next).or_default().push((index, cost));
            }
            if steps_in.len() > MOST_CELLS {
                return None;
            }
            index += 1;
        }
        let goal = steps_in.get_index_of(&problem.goal)?;
        let to_goal = exact_costs(steps_in.len(), [goal], |to| steps_in[to].iter().copied());
        Some(Self {
            goal: problem.goal,
            steps_in,
            to_goal,
        })
    }

    /// The cost of the step between two cells, if there is one.
    pub fn of_step(&self, from: Cell, to: Cell) -> Option<f64> {
        let from = self.steps_in.get_index_of(&from)?;
        let mut steps = self.steps_in.get(&to)?.iter();
        Some(steps.find(|(other, _)| *other == from)?.1)
    }

    pub fn to_goal(&self, cell: Cell) -> Option<f64> {
        Some(self.to_goal[self.steps_in.get_index_of(&cell)?])
    }
}
