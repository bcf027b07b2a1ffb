//! `search`: plans a route through all the dots, ignoring the ghosts, and follows it.

use itertools::Itertools;

use super::food_problem::{Heuristic, Problem, STAGE_DOTS};
use super::route::{self, Route, gives_up};
use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::{Action, Berkeley};
use crate::model::text::grouped;
use crate::params::{Param, parameters};
use crate::scene::View;
use crate::search::record::Order;
use crate::search::views::ClosedCells;

parameters! {
    struct Options {
        group "Search":
        /// Breadth first, depth first, uniform cost or A*. All but `dfs` find the fewest moves.
        algorithm: Order = Order::LeastF, in [
            ("bfs", Order::Oldest),
            ("dfs", Order::Newest),
            ("ucs", Order::LeastG),
            ("astar", Order::LeastF),
        ] => "Algorithm";
        /// A*'s estimate: the steps to the nearest dot plus the dots' spanning tree, the steps to
        /// the farthest dot, or the Manhattan distance to the farthest dot. None overestimates.
        heuristic: Heuristic = Heuristic::Tree, in [
            ("tree", Heuristic::Tree),
            ("farthest", Heuristic::Farthest),
            ("manhattan", Heuristic::Manhattan),
        ] => "Heuristic";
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
    let search = problem.solve(options.algorithm, options.heuristic, turn);

    // If the budget ran out, take the cheapest path to the node with the fewest dots left. If that
    // is the start, head for the nearest dot.
    let progress = search
        .visits()
        .map(|((_, dots), visit)| (dots.len(), visit.cost));
    let path = search
        .path()
        .unwrap_or_else(|| search.path_to(progress.position_min().unwrap_or(0)));
    let mut spots = path.into_iter().map(|(spot, _)| spot).collect_vec();
    if let ([_], Some(&nearest)) = (&spots[..], problem.targets.first()) {
        spots = game.maze.path(state.pacman, nearest);
    }

    let closed = search.visits().filter(|(_, visit)| visit.is_closed);
    let cells = closed.map(|((spot, _), _)| game.maze.cell(*spot));
    let closed = ClosedCells::new(game.size(), cells);
    turn.mark(Event::Plan);
    let expanded = turn.budget.spent();
    route::over(&spots, Notes { expanded, closed }, turn)
}
