//! `search`: finds a whole path with a classic graph search, and follows it.

use std::sync::Arc;

use itertools::Itertools;

use super::best_first::{self, Algorithm, Ties};

use crate::agent::{Agent, Event, Turn};
use crate::games::maze::grid::{Cost, number};
use crate::games::maze::heuristics::{Heuristic, LANGUAGE};
use crate::games::maze::view::magnification;
use crate::games::maze::{Action, Maze};
use crate::model::text::{brief, grouped};
use crate::model::{Cell, Game};
use crate::params::{Param, Settings};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, View};
use crate::search::event::Edge;
use crate::search::record::{Label, Positions, Style};
use crate::search::views::ClosedCells;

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
    expanded: u32,
    closed: ClosedCells,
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
            trace.caption("The cost of the rest of the path.");
            trace.value(Maze::letter(action), number(cost_ahead));
            trace.figure("Path cost", brief(number(plan.steps[0].1)));
            trace.figure("Path steps", grouped(plan.steps.len() as u64));
            trace.figure("Cells expanded", grouped(plan.expanded.into()));
            if taken > 0 {
                trace.overlay(plan.closed.overlay());
            }
            trace.overlay(path(&plan.cells[taken..], 0.16 * magnification(maze)));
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
        let style = Style {
            order: Some(algorithm.order()),
            positions: Positions::Cells,
            is_replayed: true,
            ..Style::default()
        };
        let search = turn.search(style, |turn, recorder| {
            let observer = &mut recorder.observer(&mut turn.budget, label);
            best_first::search(maze, start, algorithm, ties, estimate, observer)
        });

        turn.mark(match search.goal {
            Some(_) => Event::Search,
            None => Event::OutOfBudget,
        });
        let cells = search.best_path(maze);
        if let Some(undefined) = undefined {
            turn.warn(undefined.warning());
        }
        Self {
            settings: settings.clone(),
            steps: steps_along(maze, &cells),
            cells,
            expanded: search.expanded,
            closed: ClosedCells::new(maze.size(), search.closed()),
        }
    }
}

fn label(edge: Edge<'_, Cell, Option<Action>>) -> Label {
    let label = edge.action.map(|action| Label::new(Maze::letter(action)));
    label.unwrap_or_default().on(*edge.to)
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

fn path(cells: &[Cell], width: f32) -> Overlay {
    let mut overlay = Overlay::new(
        "Path",
        Ink::Green,
        Glyph::Line,
        "The path that the search found.",
    );
    // Only the corners, since a path may have a million cells.
    let way = |from: Cell, to: Cell| (to.x - from.x, to.y - from.y);
    let is_corner =
        |&index: &usize| match cells.get(index.wrapping_sub(1)).zip(cells.get(index + 1)) {
            Some((&before, &after)) => {
                index == 1 || way(before, cells[index]) != way(cells[index], after)
            }
            None => true,
        };
    let corners = (0..cells.len()).filter(is_corner);
    let mut points = corners.map(|index| Point::from(cells[index])).collect_vec();
    // It starts at the edge of its first cell, so that the walker is not struck through.
    points[0] = points[0].towards(points[1], 0.55);
    overlay.push(Mark::line(points, Ink::Green, width));
    overlay.cased()
}
