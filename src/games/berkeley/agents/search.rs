//! `search`: plans a route through all the dots, ignoring the ghosts, and follows it.

use super::food_heuristic::LANGUAGE;
use super::food_problem::{Found, Problem};
use super::food_state::STAGE_DOTS;
use super::route::{self, Route, gives_up};
use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::{Action, Berkeley};
use crate::model::text::grouped;
use crate::params::formula::Formula;
use crate::params::{Param, parameters};
use crate::search::record::Order;
use crate::search::views::ClosedCells;

parameters! {
    struct Options<'a> {
        group "Search":
        /// Breadth first, depth first, uniform cost or A*. All but `dfs` find the fewest moves.
        algorithm: Order = Order::LeastF, in [
            ("bfs", Order::Oldest),
            ("dfs", Order::Newest),
            ("ucs", Order::LeastG),
            ("astar", Order::LeastF),
        ] => "Algorithm";
        /// h, the estimate of the moves that eating the dots takes. If it never overestimates, A*
        /// finds the fewest.
        heuristic: &'a Formula = "tree", in &LANGUAGE => "Heuristic";
    }
    budget 300_000;
}

#[derive(Clone, Default)]
pub(crate) struct RouteSearch {
    route: Option<Route<Notes>>,
}

struct Notes {
    expanded: u64,
    closed: ClosedCells,
}

impl Agent<Berkeley> for RouteSearch {
    fn name(&self) -> &str {
        "search"
    }

    fn about(&self) -> &str {
        "Plans a route through all the dots with a classic graph search, ignoring the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let holds = |route: &Route<_>| route.holds(turn.settings, &route::key(turn.state));
        self.route = self.route.take().filter(holds);
        if self.route.is_none() && gives_up(turn) {
            return Action::Stop;
        }
        let route = self.route.get_or_insert_with(|| plan(turn));
        route::follow(route, turn, |trace, route, line| {
            trace.figure("Nodes expanded", grouped(route.notes().expanded));
            // The first move's own search is drawn from its record.
            if route.played() > 0 {
                trace.overlay(route.notes().closed.overlay());
            }
            trace.overlay(line.cased());
        })
    }
}

fn plan(turn: &mut Turn<'_, Berkeley>) -> Route<Notes> {
    let game = turn.game;
    let state = turn.state;
    let problem = Problem::new(game, state);
    if problem.targets.len() == STAGE_DOTS && state.dots_left as usize > STAGE_DOTS {
        turn.warn(format!(
            "the route is planned through {STAGE_DOTS} dots at a time, so it may not be the \
                 shortest"
        ));
    }
    let options = Options::read(turn.settings);
    let Found { mut spots, closed } = problem.solve(options.algorithm, options.heuristic, turn);
    // If the budget ran out before any dot was reached, head for the nearest.
    if let ([_], Some(&nearest)) = (&spots[..], problem.targets.first()) {
        spots = game.maze.path(state.pacman, nearest);
    }
    turn.mark(Event::Plan);
    let expanded = turn.budget.spent();
    route::over(&spots, Notes { expanded, closed }, turn)
}
