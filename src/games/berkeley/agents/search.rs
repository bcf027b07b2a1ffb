//! `search`: plans a route through all the dots, paying no heed to the ghosts, and follows it.

use std::sync::Arc;

use itertools::Itertools;

use super::food_problem::{Problem, STAGE_DOTS};
use super::route::{Route, gives_up};
use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::{Action, Berkeley};
use crate::model::text::grouped;
use crate::params::Param;
use crate::scene::View;
use crate::search::views::ClosedCells;

#[derive(Clone, Default)]
pub(crate) struct RouteSearch {
    plan: Option<Plan>,
}

#[derive(Clone)]
struct Plan {
    route: Route,
    expanded: u64,
    closed: Arc<ClosedCells>,
}

impl Agent<Berkeley> for RouteSearch {
    fn name(&self) -> &str {
        "search"
    }

    fn about(&self) -> &str {
        "Plans a route through all the dots with a classic graph search, ignoring the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        let algorithm =
            "Breadth first, depth first, uniform cost or A*. All but `dfs` find the fewest moves.";
        let heuristic = "A*'s estimate: the steps to the nearest dot plus the dots' spanning \
            tree, the steps to the farthest dot, or the Manhattan distance to the farthest dot. \
            None overestimates.";
        vec![
            Param::choice(
                "algorithm",
                "astar",
                &["bfs", "dfs", "ucs", "astar"],
                algorithm,
            ),
            Param::choice(
                "heuristic",
                "tree",
                &["tree", "farthest", "manhattan"],
                heuristic,
            ),
            Param::budget(300_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        self.plan = self.plan.take().filter(|plan| plan.route.holds(turn));
        if self.plan.is_none() && gives_up(turn) {
            return Action::Stop;
        }
        let plan = self.plan.get_or_insert_with(|| Plan::new(turn));
        // The first move's own search is drawn from its record.
        let is_past_first_move = plan.route.played > 0;
        plan.route.follow(turn, |trace, line| {
            trace.figure("Nodes expanded", grouped(plan.expanded));
            if is_past_first_move {
                trace.overlay(plan.closed.overlay());
            }
            trace.overlay(line.cased());
        })
    }
}

impl Plan {
    fn new(turn: &mut Turn<'_, Berkeley>) -> Self {
        let game = turn.game;
        let state = turn.state;
        let problem = Problem::new(game, state);
        if problem.targets.len() == STAGE_DOTS && state.dots_left as usize > STAGE_DOTS {
            turn.warn(format!(
                "the route is planned through {STAGE_DOTS} dots at a time, so it may not be the \
                 shortest"
            ));
        }
        let search = problem.solve(turn);

        // An unfinished search offers the shortest way to the fewest dots, or else to the nearest
        // dot.
        let progress = search
            .visits()
            .map(|((_, dots), visit)| (dots.len(), visit.cost));
        let path = search
            .path()
            .unwrap_or_else(|| search.path_to(progress.position_min().unwrap_or(0)));
        let mut spots = path.into_iter().map(|(spot, _)| spot).collect_vec();
        if let ([_], Some(&nearest)) = (&spots[..], problem.targets.first()) {
            spots = game.maze.way(state.pacman, nearest);
        }

        let closed = search.visits().filter(|(_, visit)| visit.is_closed);
        let closed = ClosedCells::new(
            game.size(),
            closed.map(|((spot, _), _)| game.maze.cell(*spot)),
        );
        turn.mark(Event::Plan);
        Self {
            route: Route::new(turn, spots),
            expanded: turn.budget.spent(),
            closed: Arc::new(closed),
        }
    }
}
