//! A step, the result, how a level is loaded, and what agents observe.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::grid::{BELOW, RIGHT, STRAIGHT, WALL, number};
use super::reading::{self, Options};
use super::solver::Solver;
use super::{Action, Maze, State, generator, migration, writing};
use crate::model::{
    ActionList, Chance, Dice, Error, Game, GridProblem, LegendEntry, Level, Objective, Observable,
    Outcome, Planes, Rules,
};
use crate::params::{Param, Settings};

impl Game for Maze {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "maze";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Up, 'U', "Up"),
        (Action::Down, 'D', "Down"),
        (Action::Left, 'L', "Left"),
        (Action::Right, 'R', "Right"),
        (Action::UpLeft, 'Q', "Up left"),
        (Action::UpRight, 'E', "Up right"),
        (Action::DownLeft, 'Z', "Down left"),
        (Action::DownRight, 'C', "Down right"),
    ];

    fn start(&self) -> State {
        State {
            cell: self.start,
            cost: 0,
        }
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        self.grid.actions(state.cell).collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        let (next, cost) = self.grid.step(state.cell, action);
        state.cell = next;
        state.cost = state.cost.saturating_add(cost);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        if !self.has_path {
            return Some(Outcome::Loss);
        }
        self.goals.contains(&state.cell).then_some(Outcome::Win)
    }

    /// The cost so far, rounded and negated, so that more is better.
    fn score(&self, state: &State) -> i64 {
        -(state.cost.saturating_add(STRAIGHT / 2) / STRAIGHT).cast_signed()
    }

    fn remaining(&self, state: &State) -> u32 {
        let distances = self.goals.iter().map(|&goal| state.cell.manhattan(goal));
        distances.min().unwrap_or(0)
    }
}

impl Rules for Maze {
    const OBJECTIVE: Objective = Objective::WinThenCost;
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        Options::params()
    }

    fn load(map: &str, rules: &Settings, _: &mut Dice) -> Result<Self, Error> {
        reading::maze(map, rules)
    }

    fn legend(map: &str, rules: &Settings) -> Vec<LegendEntry> {
        reading::legend(map, rules)
    }

    fn reading(&self) -> String {
        self.reading.clone()
    }

    /// Moving AI's format has a specification, and is much shorter than posts and lines.
    fn settled(&self) -> Option<Level> {
        let is_shorter = self.is_moving_ai && self.grid.has_barriers();
        (!is_shorter).then(|| writing::level(self, self.start))
    }

    fn migrate(map: &str, rules: &BTreeMap<String, String>) -> Option<Level> {
        migration::migrate(map, rules)
    }

    fn warnings(&self) -> Vec<String> {
        let warning = "no path leads from the start to the goal";
        Vec::from_iter((!self.has_path).then(|| warning.to_owned()))
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        state.cell
    }

    fn cost(&self, state: &State) -> Option<f64> {
        Some(state.cost())
    }

    fn grid_problem(&self, state: &State) -> Option<GridProblem<'_>> {
        let [goal] = self.goals[..] else {
            return None;
        };
        let steps = |cell| {
            let steps = self.grid.steps(cell);
            steps.map(|(_, next, cost)| (next, number(cost))).collect()
        };
        Some(GridProblem {
            start: state.cell,
            goal,
            steps: Box::new(steps),
        })
    }

    /// Worse than any path within the limit, since arriving must always score better. A diagonal
    /// step can add two to the Manhattan distance that remains.
    fn unfinished_score(&self, state: &State, ticks_left: usize, max_ticks: usize) -> i64 {
        let costliest = self.grid.costliest_step().div_ceil(STRAIGHT);
        let furthest = u64::from(self.remaining(state)) + 2 * ticks_left as u64;
        -(costliest * max_ticks as u64 + furthest).cast_signed()
    }

    fn fields(&self, state: &State) -> Json {
        json!({ "cell": [state.cell.x, state.cell.y], "cost": state.cost() })
    }

    fn details(&self, state: &State) -> Json {
        let step_cost = |(action, _, cost)| (Self::letter(action).to_string(), json!(number(cost)));
        json!({
            "goal": [self.goal().x, self.goal().y],
            "goals": Vec::from_iter(self.goals.iter().map(|goal| [goal.x, goal.y])),
            "size": [self.grid.width, self.grid.height],
            "step_costs": Json::Object(self.grid.steps(state.cell).map(step_cost).collect()),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let is_open = self.entry_cost(state.cell).is_some();
        let is_paid = state.cost >= self.grid.distance(self.start, state.cell)
            || self.grid.cheapest < STRAIGHT;
        vec![
            (is_open, "the walker is on an open cell"),
            (is_paid, "no way is cheaper than open ground"),
        ]
    }
}

/// A maze as planes: the walls, the walker, the goal, and one for each cost from 2 to 9. Any other
/// cost counts as the nearest from 1 to 9. If walls are lines between the cells, two more planes have
/// the cells with one to their right and those with one below.
impl Observable for Maze {
    const STEPS_COST_POINTS: bool = true;

    fn shape(&self) -> [usize; 3] {
        let planes = if self.grid.has_barriers() { 13 } else { 11 };
        [planes, self.grid.height, self.grid.width]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(1, [state.cell]);
        planes.mark(2, self.goals.iter().copied());
        for cell in self.grid.cells() {
            match self.grid.terrain(cell) {
                WALL => planes.mark(0, [cell]),
                cost if cost < STRAIGHT * 3 / 2 => {}
                cost => planes.mark(number(cost).round().min(9.0) as usize + 1, [cell]),
            }
            for (plane, side) in [(11, RIGHT), (12, BELOW)] {
                if self.grid.has_barrier(cell, side) {
                    planes.mark(plane, [cell]);
                }
            }
        }
    }

    /// The exact cost so far, negated. Reaching the goal refunds the cost of a cheapest path, so
    /// that such a path always earns more than an episode that never arrives.
    fn points(&self, state: &State) -> f64 {
        if !self.goals.contains(&state.cell) {
            return -state.cost();
        }
        let least = Solver::new(self.grid.clone()).nearest(self.start, &self.goals);
        least.map_or(0.0, |(_, cost)| number(cost)) - state.cost()
    }

    /// As much as the costliest step, so that standing still is never cheaper than walking,
    /// whatever the agent's discount factor.
    fn wasted_step_cost(&self) -> f64 {
        number(self.grid.costliest_step())
    }
}
