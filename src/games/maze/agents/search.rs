//! `search`: finds a whole path with a classic graph search, and follows it.

use std::sync::Arc;

use itertools::Itertools;

use super::best_first::{self, Algorithm, Ties};
use super::explain::{self, Record};
use crate::agent::{Agent, Event, Turn};
use crate::games::maze::grid::{Cost, number};
use crate::games::maze::heuristics::{Heuristic, LANGUAGE};
use crate::games::maze::view::magnification;
use crate::games::maze::{Action, Maze};
use crate::model::text::{brief, grouped};
use crate::model::{Cell, Game};
use crate::params::{Param, Settings};

#[derive(Clone, Default)]
pub(in crate::games::maze) struct PathSearch {
    /// The plan, and how many of its steps have been taken.
    plan: Option<(Arc<Plan>, usize)>,
}

struct Plan {
    settings: Settings,
    cells: Vec<Cell>,
    /// Each step, with the cost of the path from there on.
    steps: Vec<(Action, Cost)>,
    record: Record,
}

impl Agent<Maze> for PathSearch {
    fn name(&self) -> &str {
        "search"
    }

    fn about(&self) -> &str {
        "Finds a path to the goal with a classic graph search, and follows it."
    }

    fn params(&self) -> Vec<Param> {
        let algorithm = "Which open cell is expanded next: the oldest (bfs), the newest (dfs), or \
            that of least g (ucs), least h (greedy) or least g + weight * h (astar).";
        let heuristic = "h, the estimate of the cost to the goal. If it never overestimates, A* \
            finds a cheapest path.";
        let weight = "How far A* trusts h. Above 1 it expands less, and its path may cost up to \
            this many times the least.";
        let ties = "Of cells that rank equally: the one of least h, the oldest or the newest.";
        vec![
            Param::choice(
                "algorithm",
                "astar",
                &["bfs", "dfs", "ucs", "greedy", "astar"],
                algorithm,
            ),
            Param::formula("heuristic", "distance", &LANGUAGE, heuristic),
            Param::number("weight", 1.0, 0.0..=10.0, weight),
            Param::choice("ties", "nearest", &["nearest", "oldest", "newest"], ties),
            Param::budget(5_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Maze>) -> Action {
        let maze = turn.game;
        let still_holds = |(plan, taken): &(Arc<Plan>, usize)| {
            plan.settings == *turn.settings
                && *taken < plan.steps.len()
                && plan.cells[*taken] == turn.state.cell
        };
        let kept = self.plan.take().filter(still_holds);
        let (plan, taken) = kept.unwrap_or_else(|| (Arc::new(Plan::new(turn)), 0));
        let Some(&(action, cost_ahead)) = plan.steps.get(taken) else {
            return maze.actions(turn.state)[0];
        };
        turn.estimate((plan.steps.len() - taken) as f64);
        turn.explain(|trace| {
            trace.caption("the cost of the rest of the path");
            trace.value(Maze::letter(action), number(cost_ahead));
            trace.figure("Path cost", brief(number(plan.steps[0].1)));
            trace.figure("Path steps", grouped(plan.steps.len() as u64));
            plan.record.show(taken == 0, trace);
            explain::path(&plan.cells[taken..], 0.16 * magnification(maze), trace);
        });
        self.plan = Some((plan, taken + 1));
        action
    }
}

impl Plan {
    fn new(turn: &mut Turn<'_, Maze>) -> Self {
        let maze = turn.game;
        let settings = turn.settings;
        let algorithm = match settings.choice("algorithm") {
            "bfs" => Algorithm::BreadthFirst,
            "dfs" => Algorithm::DepthFirst,
            "ucs" => Algorithm::UniformCost,
            "greedy" => Algorithm::Greedy,
            _ => Algorithm::AStar(settings.number("weight")),
        };
        let ties = match settings.choice("ties") {
            "nearest" => Ties::Nearest,
            "oldest" => Ties::Oldest,
            _ => Ties::Newest,
        };
        let heuristic = Heuristic::new(settings.formula("heuristic"), maze);
        let mut undefined = None;
        let estimate = |cell| {
            if !algorithm.is_informed() || cell == maze.goal {
                return 0.0;
            }
            heuristic.value(cell).unwrap_or_else(|error| {
                undefined = Some(error);
                f64::MAX
            })
        };
        let start = turn.state.cell;
        let search = best_first::search(maze, start, algorithm, ties, estimate, &mut turn.budget);
        if let Some(undefined) = undefined {
            turn.warn(undefined.warning());
        }
        turn.mark(match search.goal {
            Some(_) => Event::Search,
            None => Event::OutOfBudget,
        });
        let cells = search.best_path(maze);
        Self {
            settings: settings.clone(),
            steps: steps_along(maze, &cells),
            cells,
            record: Record::new(&search, algorithm),
        }
    }
}

fn steps_along(maze: &Maze, cells: &[Cell]) -> Vec<(Action, Cost)> {
    let grid = &maze.grid;
    let mut steps = Vec::new();
    let mut cost_ahead = 0;
    for (&to, &from) in cells.iter().rev().tuple_windows() {
        let action = grid
            .actions(from)
            .find(|&action| grid.step(from, action).0 == to);
        let action = action.expect("a path goes from cell to neighbour");
        cost_ahead += grid.step(from, action).1;
        steps.push((action, cost_ahead));
    }
    steps.reverse();
    steps
}
