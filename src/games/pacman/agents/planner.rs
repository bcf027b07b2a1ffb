//! Plans a whole game with a beam search, and follows the plan for as long as it holds.

use super::route::Stage;
use crate::agent::{Agent, Event, Plan, Trace, Turn};
use crate::games::pacman::{Action, Pacman, State};
use crate::games::pacman_common::dot_tour::STAGE_DOTS;
use crate::model::hash::hash;
use crate::model::text::grouped;
use crate::model::{Game, Outcome};
use crate::params::{Param, parameters};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::beam::{self, Ending};

/// The steps that the beam may go without progress: one whole chase and one scatter.
const PATIENCE: usize = 150;
/// The last steps of a route that does not end in a win are left unplayed, since a trap may follow
/// them.
const UNTRUSTED_STEPS: usize = 24;
/// A limit on the beam's memory, in bits. A state takes one for each cell.
const MAX_BEAM_CELLS: usize = 1 << 29;
/// If the ghosts catch every state of the beam, it is retried four times as wide, up to this width.
const MAX_RETRY_WIDTH: usize = 8000;
/// A plan evaluates about this many states, times the dots left, times the beam's width.
const STATES_PER_DOT_AND_WIDTH: u64 = 4;
/// How much of the route is drawn as a solid line.
const NEAR_STEPS: usize = 30;

parameters! {
    struct Options {
        group "Search":
        /// The states kept at each step of the search. Wider is slower, and finds shorter routes.
        width: usize = 1500, in 1..=100_000 => "Beam width";
    }
    budget 200_000_000;
}

#[derive(Clone, Default)]
pub(crate) struct Planner {
    route: Option<Route>,
}

/// A state has a bit for each cell, so the plan keeps only the states' hashes.
type Route = Plan<u64, Action, Notes>;

struct Notes {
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
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> Action {
        let (game, state) = (turn.game, turn.state);
        let holds = |route: &Route| route.holds(turn.settings, &hash(state));
        self.route = self.route.take().filter(holds).or_else(|| plan(turn));
        let Some(route) = &mut self.route else {
            // The decision was cancelled, so any legal action will do.
            return game.actions(state)[0];
        };
        if route.notes().wins {
            turn.estimate(route.actions().len() as f64);
        }
        turn.explain(|trace| explain(route, game, state, trace));
        route.advance().expect("a plan has an action")
    }
}

/// Gives `None` if the decision is cancelled.
fn plan(turn: &mut Turn<'_, Pacman>) -> Option<Route> {
    let wanted_width = Options::read(turn.settings).width;
    let game = turn.game;
    let state = turn.state;
    let widest = MAX_BEAM_CELLS / game.corridors.area();
    if wanted_width > widest {
        turn.warn(format!(
            "in a maze this large the beam is narrowed to {}, to fit in memory",
            grouped(widest as u64)
        ));
    }
    // A narrow beam that reaches the end beats a wide one that the budget cuts off after a few
    // steps.
    let dots = (game.remaining(state) as usize).clamp(1, STAGE_DOTS) as u64;
    let affordable = (turn.budget.left() / (STATES_PER_DOT_AND_WIDTH * dots)).max(1);
    if wanted_width as u64 > affordable {
        turn.warn(
            "the beam is narrowed to fit the budget; raise `budget` to search at the full `width`",
        );
    }
    let mut width = widest.min(affordable.min(wanted_width as u64) as usize);
    let mut stage = Stage::new(game, state, &turn.budget)?;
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
    let actions = &mut route.actions;
    if !wins {
        actions.truncate(actions.len() - UNTRUSTED_STEPS.min(actions.len() / 2));
    }
    if actions.is_empty() {
        let is_fatal = |&action: &Action| game.after(state, action).outcome == Some(Outcome::Loss);
        actions.extend(game.actions(state).into_iter().min_by_key(is_fatal));
    }
    turn.record_plan(actions.iter().copied());
    let mut next = state.clone();
    let steps = actions.iter().map(|&action| {
        next = game.after(&next, action);
        (action, hash(&next))
    });
    let notes = Notes { width, wins };
    Some(Plan::new(turn.settings, hash(state), steps, notes))
}

fn explain(route: &Route, game: &Pacman, start: &State, trace: &mut Trace) {
    let mut state = start.clone();
    let mut cells = vec![game.pacman(&state).0];
    for &action in route.actions() {
        state = game.after(&state, action);
        cells.push(game.pacman(&state).0);
    }
    trace.caption(if route.notes().wins {
        "The steps to the planned win."
    } else {
        "The steps planned."
    });
    let actions = route.actions();
    trace.value(Pacman::letter(actions[0]), actions.len() as f64);
    trace.figure("Beam width", grouped(route.notes().width as u64));
    trace.figure("Plan ends at step", state.steps);
    trace.figure("Dots left then", state.dots_left);
    let planned_at = start.steps as usize - route.played();
    trace.note(match route.played() {
        0 => "It has just planned this route.".to_owned(),
        _ => format!("It follows the route that it planned at step {planned_at}."),
    });
    let help = format!("The next {NEAR_STEPS} steps of the plan.");
    let near = Overlay::new("Route", Ink::Green, Glyph::Line, &help)
        .path(cells.iter().copied().take(NEAR_STEPS + 1));
    let help = "The plan beyond that, to its end.";
    let far = Overlay::new("Rest of the route", Ink::Sky, Glyph::Dashes, help);
    trace.overlay(far.path(cells.into_iter().skip(NEAR_STEPS)));
    trace.overlay(near);
}
