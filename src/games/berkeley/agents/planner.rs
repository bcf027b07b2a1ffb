//! `planner`: a short route through more dots than an exact search can manage. Like `search`, it
//! ignores the ghosts.

use super::route::{self, Route, gives_up};
use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::{Action, Berkeley, State};
use crate::games::pacman_common::dot_tour::{Target, Targets};
use crate::games::pacman_common::maze::Spot;
use crate::model::Dice;
use crate::params::{Param, parameters};
use crate::search::tour::Annealing;

const ANNEALING: Annealing = Annealing {
    tries: 2000,
    temperature: 0.4,
};

parameters! {
    struct Options {
        group "Search":
        /// How many routes it anneals, to keep the shortest. With none it goes greedily.
        tours: u32 = 12, in 0..=1000 => "Tours";
    }
    budget 200_000_000;
}

#[derive(Clone, Default)]
pub(crate) struct Planner {
    /// Its note is the length of the nearest-neighbour route, which is shown for comparison.
    route: Option<Route<usize>>,
}

impl Agent<Berkeley> for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn about(&self) -> &str {
        "Shortens a route through all the dots by simulated annealing, ignoring the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let holds = |route: &Route<_>| route.holds(turn.settings, &route::key(turn.state));
        self.route = self.route.take().filter(holds).or_else(|| plan(turn));
        let Some(route) = &mut self.route else {
            return Action::Stop;
        };
        route::follow(route, turn, |trace, route, line| {
            trace.figure("Nearest dot first", route.notes());
            trace.overlay(line);
        })
    }
}

/// Gives `None` if there is nothing to plan, or if the decision is cancelled.
fn plan(turn: &mut Turn<'_, Berkeley>) -> Option<Route<usize>> {
    let game = turn.game;
    let state = turn.state;
    if state.dots_left == 0 || gives_up(turn) {
        return None;
    }
    let targets = Targets::new(&game.maze, state.pacman, &state.dots, &turn.budget)?;
    let greedy = targets.greedy_order(state.pacman);
    let mut best = walk(game, state, &targets, &greedy);
    let greedy_moves = best.len() - 1;
    // Every plan uses the same seed, so that a route depends only on the state and the settings.
    let dice = &mut Dice::new(0);
    let points = targets.count() as u64;
    for _ in 0..Options::read(turn.settings).tours {
        if !turn.budget.spend() {
            break;
        }
        let tries = (turn.budget.left() / points).min(ANNEALING.tries.into());
        turn.budget.charge(tries * points);
        let annealing = Annealing {
            tries: tries as u32,
            ..ANNEALING
        };
        let order = targets.shortened(state.pacman, greedy.iter().copied(), annealing, dice);
        let stops = walk(game, state, &targets, &order);
        if stops.len() < best.len() {
            best = stops;
        }
    }
    turn.mark(Event::Plan);
    let route = route::over(&best, greedy_moves, turn);
    turn.record_plan(route.actions().iter().copied());
    Some(route)
}

/// The spots of a walk to each dot of `order` in turn, skipping dots that were eaten on the way.
fn walk(game: &Berkeley, state: &State, targets: &Targets, order: &[Target]) -> Vec<Spot> {
    let mut dots = state.dots.clone();
    let mut here = state.pacman;
    let mut stops = vec![here];
    for &target in order {
        let dot = targets.spot(target);
        if !dots.contains(dot.index()) {
            continue;
        }
        for &spot in &game.maze.path(here, dot)[1..] {
            dots.remove(spot.index());
            stops.push(spot);
        }
        here = dot;
    }
    stops
}
