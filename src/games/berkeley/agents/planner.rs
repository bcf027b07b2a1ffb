//! `planner`: a short route through more dots than an exact search can manage. Like `search`, it
//! pays no heed to the ghosts.

use std::sync::Arc;

use super::search::gives_up;
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::berkeley::{Action, Berkeley, State};
use crate::model::maze::Spot;
use crate::model::{Dice, Game};
use crate::params::{Param, Settings};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::dot_tour::{Target, Targets};
use crate::search::tour::Annealing;

const ANNEALING: Annealing = Annealing {
    tries: 2000,
    temperature: 0.4,
};

#[derive(Clone, Default)]
pub(crate) struct Planner {
    plan: Option<Plan>,
}

#[derive(Clone)]
struct Plan {
    settings: Settings,
    /// Where Pac-Man is before each move and after the last, with the dots left in the layout then.
    stops: Arc<[(Spot, u32)]>,
    played: usize,
    /// The moves of always going to the nearest dot, to compare with.
    greedy_moves: usize,
}

impl Agent<Berkeley> for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn about(&self) -> &str {
        "Shortens a route through all the dots by simulated annealing, ignoring the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        let help = "How many routes it anneals, to keep the shortest. With none it goes greedily.";
        vec![
            Param::integer("tours", 12, 0..=1000, help),
            Param::budget(200_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let state = turn.state;
        let holds = |plan: &Plan| match plan.rest() {
            [here, _, ..] => {
                *here == (state.pacman, state.dots_left) && plan.settings == *turn.settings
            }
            _ => false,
        };
        if !self.plan.as_ref().is_some_and(holds) {
            self.plan = Plan::new(turn);
        }
        let Some(plan) = &mut self.plan else {
            return Action::Stop;
        };
        let game = turn.game;
        let action = game.move_between(state.pacman, plan.rest()[1].0);
        if let [.., (_, 0)] = plan.rest() {
            turn.estimate((plan.rest().len() - 1) as f64);
        }
        turn.explain(|trace| plan.explain(game, action, trace));
        plan.played += 1;
        action
    }
}

impl Plan {
    /// Gives `None` if there is nothing to plan, or if the decision is cancelled.
    fn new(turn: &mut Turn<'_, Berkeley>) -> Option<Self> {
        let game = turn.game;
        let state = turn.state;
        if state.dots_left == 0 || gives_up(turn) {
            return None;
        }
        let targets = Targets::new(&game.maze, state.pacman, &state.dots, &turn.budget)?;
        let greedy = targets.greedy_order(state.pacman);
        let mut best = walk(game, state, &targets, &greedy);
        let greedy_moves = best.len() - 1;
        // Seeded alike for every plan, so that a route depends only on the state and the settings.
        let dice = &mut Dice::new(0);
        let points = targets.count() as u64;
        for _ in 0..turn.settings.integer("tours") {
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
        turn.record_plan(
            best.windows(2)
                .map(|stops| game.move_between(stops[0].0, stops[1].0)),
        );
        Some(Self {
            settings: turn.settings.clone(),
            stops: best.into(),
            played: 0,
            greedy_moves,
        })
    }

    fn rest(&self) -> &[(Spot, u32)] {
        &self.stops[self.played..]
    }

    fn explain(&self, game: &Berkeley, action: Action, trace: &mut Trace) {
        trace.caption("The moves left in the plan.");
        trace.value(Berkeley::letter(action), (self.rest().len() - 1) as f64);
        trace.figure("Route length", self.stops.len() - 1);
        trace.figure("Nearest dot first", self.greedy_moves);
        let cells = self.rest().iter().map(|&(spot, _)| game.maze.cell(spot));
        let help = "The shortest route that annealing found.";
        trace.overlay(Overlay::new("Route", Ink::Green, Glyph::Line, help).path(cells));
    }
}

/// The stops of a walk to each of `order` in turn, but for those that it has passed over already.
fn walk(game: &Berkeley, state: &State, targets: &Targets, order: &[Target]) -> Vec<(Spot, u32)> {
    let mut dots = state.dots.clone();
    let mut dots_left = state.dots_left;
    let mut here = state.pacman;
    let mut stops = vec![(here, dots_left)];
    for &target in order {
        let dot = targets.spot(target);
        if !dots.contains(dot.index()) {
            continue;
        }
        for &spot in &game.maze.way(here, dot)[1..] {
            if dots.remove(spot.index()) {
                dots_left -= 1;
            }
            stops.push((spot, dots_left));
        }
        here = dot;
    }
    stops
}
