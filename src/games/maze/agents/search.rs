//! `search`: finds a whole path with a classic graph search, and follows it.

use itertools::Itertools;

use super::frontier::{OpenCells, ReachedCells, Ties};
use crate::agent::{Agent, Event, Plan, Turn};
use crate::games::maze::grid::{Cost, number};
use crate::games::maze::heuristics::{Heuristic, LANGUAGE};
use crate::games::maze::view::magnification;
use crate::games::maze::{Action, Maze};
use crate::model::text::{brief, grouped};
use crate::model::{Cell, Game};
use crate::params::formula::Formula;
use crate::params::{Param, parameters};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, View};
use crate::search::best_first;
use crate::search::event::Edge;
use crate::search::record::{Label, Order, Positions, Style};
use crate::search::views::ClosedCells;

parameters! {
    struct Options<'a> {
        group "Search":
        /// Which open cell is expanded next: the oldest (bfs), the newest (dfs), or that of least g
        /// (ucs), least h (greedy) or least g + weight * h (astar).
        algorithm: Order = Order::LeastF, in [
            ("bfs", Order::Oldest),
            ("dfs", Order::Newest),
            ("ucs", Order::LeastG),
            ("greedy", Order::LeastH),
            ("astar", Order::LeastF),
        ] => "Algorithm";
        /// h, the estimate of the cost to the goal. If it never overestimates, A* finds a cheapest
        /// path.
        heuristic: &'a Formula = "distance", in &LANGUAGE => "Heuristic";
        /// How far A* trusts h. Above 1 it expands less, and its path may cost up to this many
        /// times the least.
        weight: f64 = 1.0, in 0.0..=10.0 => "Weight";
        /// Of cells that rank equally: the one of least h, the oldest or the newest.
        ties: Ties = Ties::Nearest,
            in [("nearest", Ties::Nearest), ("oldest", Ties::Oldest), ("newest", Ties::Newest)]
            => "Ties";
    }
    budget 5_000_000;
}

#[derive(Clone, Default)]
pub(in crate::games::maze) struct PathSearch {
    path: Option<Path>,
}

type Path = Plan<Cell, Action, Notes>;

struct Notes {
    /// For each step, the cost of the path from there on.
    costs_ahead: Vec<Cost>,
    expanded: u64,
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
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Maze>) -> Action {
        let maze = turn.game;
        let holds = |path: &Path| path.holds(turn.settings, &turn.state.cell);
        let mut path = self.path.take().filter(holds).unwrap_or_else(|| plan(turn));
        let Some(&action) = path.actions().first() else {
            return maze.actions(turn.state)[0];
        };
        turn.estimate(path.actions().len() as f64);
        turn.explain(|trace| {
            let notes = path.notes();
            trace.caption("The cost of the rest of the path.");
            let cost_ahead = notes.costs_ahead[path.played()];
            trace.value(Maze::letter(action), number(cost_ahead));
            trace.figure("Path cost", brief(number(notes.costs_ahead[0])));
            trace.figure("Path steps", grouped(path.length() as u64));
            trace.figure("Cells expanded", grouped(notes.expanded));
            if path.played() > 0 {
                trace.overlay(notes.closed.overlay());
            }
            trace.overlay(path_overlay(path.states(), 0.16 * magnification(maze)));
        });
        path.advance();
        self.path = Some(path);
        action
    }
}

/// A path to the goal, or if the budget runs out, to the cell reached that is nearest the goal.
fn plan(turn: &mut Turn<'_, Maze>) -> Path {
    let (maze, start) = (turn.game, turn.state.cell);
    let grid = &maze.grid;
    let options = Options::read(turn.settings);
    let heuristic = Heuristic::new(options.heuristic, maze);
    let mut undefined = None;
    let estimate = |&cell: &Cell| {
        if !options.algorithm.uses_estimates() || cell == maze.goal {
            return 0.0;
        }
        heuristic.value(cell).unwrap_or_else(|error| {
            undefined = Some(error);
            f64::MAX
        })
    };
    let successors = |&cell: &Cell, cost: Cost| {
        grid.actions(cell).map(move |action| {
            let (next, step) = grid.step(cell, action);
            (Some(action), next, cost + step)
        })
    };
    let is_goal = |cell: &Cell| *cell == maze.goal;
    let style = Style {
        order: Some(options.algorithm),
        positions: Positions::Cells,
        is_replayed: true,
        ..Style::default()
    };
    let mut reached = ReachedCells::new(grid);
    let goal = turn.search(style, |turn, recorder| {
        let observer = &mut recorder.observer(&mut turn.budget, label);
        let open = OpenCells::new(options.algorithm, options.weight, options.ties);
        best_first::search(
            start,
            &mut reached,
            open,
            successors,
            estimate,
            is_goal,
            observer,
        )
    });

    turn.mark(goal.map_or(Event::OutOfBudget, |_| Event::Search));
    if let Some(undefined) = undefined {
        turn.warn(undefined.warning());
    }
    let nodes = &reached.nodes;
    let nearest = || (1..nodes.len()).min_by_key(|&node| grid.distance(nodes[node].0, maze.goal));
    let cells = best_first::path_to(&reached, goal.or_else(nearest).unwrap_or(0));
    let (actions, costs_ahead): (Vec<_>, _) = steps_along(maze, &cells).into_iter().unzip();
    let closed = nodes.iter().filter(|(_, visit)| visit.is_closed);
    let notes = Notes {
        costs_ahead,
        expanded: turn.budget.spent(),
        closed: ClosedCells::new(maze.size(), closed.map(|(cell, _)| *cell)),
    };
    let steps = actions.into_iter().zip(cells.into_iter().skip(1));
    Plan::new(turn.settings, start, steps, notes)
}

fn label(edge: Edge<'_, Cell, Option<Action>>) -> Label {
    let label = edge.action.map(|action| Label::new(Maze::letter(action)));
    label.unwrap_or_default().on(*edge.to)
}

/// Each step between `cells`, with the cost of the path from there on.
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

fn path_overlay(cells: &[Cell], width: f32) -> Overlay {
    let help = "The path that the search found.";
    let mut overlay = Overlay::new("Path", Ink::Green, Glyph::Line, help);
    // Only the corners are kept, since a path may have a million cells.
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
