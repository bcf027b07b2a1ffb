//! Plans a whole game with a beam search, and follows the plan for as long as it holds.

use std::sync::Arc;

use super::route::Stage;
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::pacman::{Action, Pacman, State};
use crate::games::pacman_common::dot_tour::STAGE_DOTS;
use crate::model::text::grouped;
use crate::model::{Game, Outcome};
use crate::params::Param;
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::beam::{self, Ending};

/// The steps that a beam may go without getting nearer the end: a whole chase and a scatter.
const PATIENCE: usize = 150;
/// The last steps of a route that does not end in a win are left unplayed, since a trap may follow
/// them.
const UNTRUSTED_STEPS: usize = 24;
/// The most cells that the states of one beam may have between them, at a bit each.
const MAX_BEAM_CELLS: usize = 1 << 29;
/// A beam that the ghosts wipe out is tried again four times as wide, up to this width.
const MAX_RETRY_WIDTH: usize = 8000;
/// About what a whole plan evaluates, for each dot left and each state of the beam's width.
const STATES_PER_DOT_AND_WIDTH: u64 = 4;
/// How much of the route is drawn as a solid line.
const NEAR_STEPS: usize = 30;

#[derive(Clone, Default)]
pub(crate) struct Planner {
    plan: Option<Plan>,
}

#[derive(Clone)]
struct Plan {
    actions: Arc<[Action]>,
    played: usize,
    /// The state in which the next action is right.
    expected: State,
    /// The `width` and the `budget` that it was made with.
    effort: [i64; 2],
    /// The width that was used in the end.
    width: usize,
    wins: bool,
}

impl Agent<Pacman> for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn about(&self) -> &str {
        "Plans the whole game with a beam search, foreseeing every move of the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        let help = "The states kept at each step of the search. Wider is slower, and finds \
            shorter routes.";
        vec![
            Param::integer("width", 1500, 1..=100_000, help),
            Param::budget(200_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let effort = ["width", "budget"].map(|name| turn.settings.integer(name));
        let holds = |plan: &Plan| {
            plan.played < plan.actions.len() && plan.effort == effort && plan.expected == *state
        };
        if !self.plan.as_ref().is_some_and(holds) {
            self.plan = None;
        }
        let plan = self.plan.get_or_insert_with(|| Plan::new(turn, effort));
        if plan.wins {
            turn.estimate(plan.rest().len() as f64);
        }
        turn.explain(|trace| plan.explain(game, trace));
        let action = plan.rest()[0];
        plan.played += 1;
        plan.expected = game.after(state, action);
        action
    }
}

impl Plan {
    fn new(turn: &mut Turn<'_, Pacman>, effort: [i64; 2]) -> Self {
        let game = turn.game;
        let state = turn.state;
        let widest = MAX_BEAM_CELLS / game.corridors.area();
        if effort[0] as usize > widest {
            turn.warn(format!(
                "in a maze this large the beam is narrowed to {}, to fit in memory",
                grouped(widest as u64)
            ));
        }
        // A narrow beam that reaches the end beats a wide one that the budget cuts off after a few
        // steps.
        let dots = (game.remaining(state) as usize).clamp(1, STAGE_DOTS) as u64;
        let affordable = (turn.budget.left() / (STATES_PER_DOT_AND_WIDTH * dots)).max(1);
        if effort[0] as u64 > affordable {
            turn.warn(
                "the beam is narrowed to fit the budget; raise `budget` to search at the \
                full `width`",
            );
        }
        let mut width = widest.min(affordable.min(effort[0] as u64) as usize);
        let Some(mut stage) = Stage::new(game, state, &turn.budget) else {
            // Nobody wants the answer any more, so any legal one will do.
            let actions = game.actions(state)[..1].into();
            return Self {
                actions,
                played: 0,
                expected: state.clone(),
                effort,
                width,
                wins: false,
            };
        };
        let mut route = loop {
            let starts = stage.starts(state, width, &turn.budget);
            let route = beam::search(&mut stage, starts, width, PATIENCE, &mut turn.budget);
            if route.ending != Ending::Extinct || 4 * width > MAX_RETRY_WIDTH {
                break route;
            }
            width *= 4;
        };
        if matches!(route.ending, Ending::Extinct | Ending::Stalled) {
            turn.warn(
                "the planner found no way to win from here, and plays for time; a greater \
                `width` may find one",
            );
        }
        turn.mark(Event::Plan);

        let wins = route.ending == Ending::Goal && stage.is_last;
        if !wins {
            let steps = route.actions.len();
            route
                .actions
                .truncate(steps - UNTRUSTED_STEPS.min(steps / 2));
        }
        if route.actions.is_empty() {
            let is_fatal =
                |&action: &Action| game.after(state, action).outcome == Some(Outcome::Loss);
            route
                .actions
                .extend(game.actions(state).into_iter().min_by_key(is_fatal));
        }
        turn.record_plan(route.actions.iter().copied());
        Self {
            actions: route.actions.into(),
            played: 0,
            expected: state.clone(),
            effort,
            width,
            wins,
        }
    }

    fn rest(&self) -> &[Action] {
        &self.actions[self.played..]
    }

    fn explain(&self, game: &Pacman, trace: &mut Trace) {
        let mut state = self.expected.clone();
        let mut cells = vec![game.pacman(&state).0];
        for &action in self.rest() {
            state = game.after(&state, action);
            cells.push(game.pacman(&state).0);
        }
        trace.caption(if self.wins {
            "The steps to the planned win."
        } else {
            "The steps planned."
        });
        trace.value(Pacman::letter(self.rest()[0]), self.rest().len() as f64);
        trace.figure("Beam width", grouped(self.width as u64));
        trace.figure("Plan ends at step", state.steps);
        trace.figure("Dots left then", state.dots_left);
        trace.note(match self.played {
            0 => "It has just planned this route.".to_owned(),
            played => {
                format!(
                    "It follows the route that it planned at step {}.",
                    self.expected.steps as usize - played
                )
            }
        });
        let help = format!("The next {NEAR_STEPS} steps of the plan.");
        let near = Overlay::new("Route", Ink::Green, Glyph::Line, &help)
            .path(cells.iter().copied().take(NEAR_STEPS + 1));
        let far = Overlay::new(
            "Rest of the route",
            Ink::Sky,
            Glyph::Dashes,
            "The plan beyond that, to its end.",
        );
        trace.overlay(far.path(cells.into_iter().skip(NEAR_STEPS)));
        trace.overlay(near);
    }
}
