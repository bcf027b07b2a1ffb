//! A step, the result, how a level is loaded, and what agents observe.

use serde_json::{Value as Json, json};

use super::grid::{STRAIGHT, WALL, number};
use super::level::{Map, Options};
use super::solver::Solver;
use super::{Action, Maze, State, generator};
use crate::model::{
    ActionList, Chance, Dice, Error, Game, GridProblem, Level, Objective, Observable, Outcome,
    Planes, Rules,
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
        (state.cell == self.goal).then_some(Outcome::Win)
    }

    /// The cost so far, rounded and negated, so that more is better.
    fn score(&self, state: &State) -> i64 {
        -(state.cost.saturating_add(STRAIGHT / 2) / STRAIGHT).cast_signed()
    }

    fn remaining(&self, state: &State) -> u32 {
        state.cell.manhattan(self.goal)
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
        Map::read(map, rules)?.into_maze()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        state.cell
    }

    fn cost(&self, state: &State) -> Option<f64> {
        Some(state.cost())
    }

    fn grid_problem(&self, state: &State) -> Option<GridProblem<'_>> {
        let steps = |cell| {
            let steps = self.grid.steps(cell);
            steps.map(|(_, next, cost)| (next, number(cost))).collect()
        };
        Some(GridProblem {
            start: state.cell,
            goal: self.goal,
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
            "goal": [self.goal.x, self.goal.y],
            "size": [self.grid.width, self.grid.height],
            "step_costs": Json::Object(self.grid.steps(state.cell).map(step_cost).collect()),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let is_open = self.entry_cost(state.cell).is_some();
        let is_paid = state.cost >= self.grid.distance(self.start, state.cell);
        vec![
            (is_open, "the walker is on an open cell"),
            (is_paid, "no way is cheaper than open ground"),
        ]
    }
}

/// A maze as planes: the walls, the walker, the goal, and one for each cost from 2 to 9.
impl Observable for Maze {
    const STEPS_COST_POINTS: bool = true;

    fn shape(&self) -> [usize; 3] {
        [11, self.grid.height, self.grid.width]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(1, [state.cell]);
        planes.mark(2, [self.goal]);
        for cell in self.grid.cells() {
            match self.grid.terrain(cell) {
                WALL => planes.mark(0, [cell]),
                1 => {}
                cost => planes.mark(usize::from(cost) + 1, [cell]),
            }
        }
    }

    /// The exact cost so far, negated. Reaching the goal refunds the cost of a cheapest path, so
    /// that such a path always earns more than an episode that never arrives.
    fn points(&self, state: &State) -> f64 {
        if state.cell != self.goal {
            return -state.cost();
        }
        let least = Solver::new(self.grid.clone()).least_cost(self.start, self.goal);
        least.map_or(0.0, number) - state.cost()
    }

    /// As much as the costliest step, so that standing still is never cheaper than walking,
    /// whatever the agent's discount factor.
    fn wasted_step_cost(&self) -> f64 {
        number(self.grid.costliest_step())
    }
}
