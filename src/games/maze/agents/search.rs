//! `search`: walks to the goal with one of the classic searches.

use itertools::Itertools;

use super::offline::{self, Found};
use super::online::RealTime;
use super::options::Options;
use crate::agent::{Agent, Event, Plan, Turn};
use crate::games::maze::grid::{Cost, number};
use crate::games::maze::heuristics::Heuristic;
use crate::games::maze::pieces::magnification;
use crate::games::maze::{Action, Maze};
use crate::model::text::{brief, grouped};
use crate::model::{Cell, Game};
use crate::params::Param;
use crate::params::formula::Fallback;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point};
use crate::search::algorithm::Algorithm;
use crate::search::views::ClosedCells;

#[derive(Clone, Default)]
pub(in crate::games::maze) struct PathSearch {
    path: Option<Path>,
    real_time: RealTime,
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
        let holds = |path: &Path| path.holds(turn.settings, &turn.state.cell);
        if let Some(path) = self.path.take().filter(holds) {
            return self.follow(path, turn);
        }
        let maze = turn.game;
        let options = Options::read(turn.settings);
        let heuristic = Heuristic::new(options.heuristic, maze);
        let fallback = Fallback::default();
        let estimate = |&cell: &Cell| {
            if maze.goals.contains(&cell) {
                return 0.0;
            }
            fallback.or(heuristic.value(cell), f64::MAX)
        };
        let mut walk = |found, turn: &mut Turn<'_, Maze>| self.follow(plan(found, turn), turn);
        let action = match options.algorithm {
            Algorithm::BestFirst(order) => {
                walk(offline::best_first(turn, order, &options, estimate), turn)
            }
            Algorithm::IterativeDeepening => walk(offline::deepening(turn, |_| 1.0, |_| 0.0), turn),
            Algorithm::IdaStar => walk(offline::deepening(turn, number, estimate), turn),
            Algorithm::Bidirectional => walk(offline::bidirectional(turn, &options), turn),
            Algorithm::RealTime(learning) => self.real_time.decide(turn, learning, estimate),
        };
        turn.warn_if_used(&fallback);
        action
    }
}

impl PathSearch {
    fn follow(&mut self, mut path: Path, turn: &mut Turn<'_, Maze>) -> Action {
        let maze = turn.game;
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
            // At the first step the record shows these cells, unless it had no room for them.
            let is_capped = trace.search.as_ref().is_some_and(|record| record.is_capped);
            if path.played() > 0 || is_capped {
                trace.overlay(notes.closed.overlay());
            }
            trace.overlay(path_overlay(path.states(), 0.16 * magnification(maze)));
        });
        path.advance();
        self.path = Some(path);
        action
    }
}

fn plan(found: Found, turn: &mut Turn<'_, Maze>) -> Path {
    turn.mark(if found.is_finished {
        Event::Search
    } else {
        Event::OutOfBudget
    });
    let (actions, costs_ahead): (Vec<_>, _) =
        steps_along(turn.game, &found.path).into_iter().unzip();
    let notes = Notes {
        costs_ahead,
        expanded: turn.budget.spent(),
        closed: found.closed,
    };
    let steps = actions.into_iter().zip(found.path.into_iter().skip(1));
    Plan::new(turn.settings, turn.state.cell, steps, notes)
}

/// Each step between `cells`, with the cost of the path from there on.
fn steps_along(maze: &Maze, cells: &[Cell]) -> Vec<(Action, Cost)> {
    let mut steps = Vec::new();
    let mut cost_ahead = 0;
    for (&to, &from) in cells.iter().rev().tuple_windows() {
        let step = maze.grid.steps(from).find(|&(_, next, _)| next == to);
        let (action, _, cost) = step.expect("a path goes from cell to neighbour");
        cost_ahead += cost;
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
