//! `planner`: searches for a whole winning game on the true rules, and then follows it.
//!
//! It cannot see the game's random numbers, so it plans under a forecast of them (`forecast.rs`). Many
//! short beam searches (`beam.rs`), each with its own settings of the heuristic, build on one another
//! (`archive.rs`). When the real cave departs from the forecast, it first tries to repair the plan's
//! timing (`repair.rs`), and only then searches again (`executor.rs`). Near random slime it also
//! checks each step for danger (`risk.rs`).

mod aim;
mod archive;
mod beam;
mod beam_settings;
mod executor;
mod explain;
mod forecast;
mod heuristic;
mod hopeless;
mod itinerary;
mod moves;
mod options;
mod plan;
mod planning;
mod polish;
mod repair;
mod risk;
mod searcher;
mod selector;
#[cfg(test)]
mod tests;

use self::executor::{Executor, Work};
use self::options::Options;
use self::risk::RiskCheck;
use crate::agent::{Agent, Event, Turn};
use crate::games::boulders::{Action, Boulders, Element};
use crate::params::{Param, Settings};

/// The planner makes no plan until the player is to hatch within this many frames.
const FRAMES_BEFORE_HATCHING: i64 = 50;

#[derive(Clone, Default)]
pub(crate) struct Planner {
    executor: Executor,
    risk: RiskCheck,
    /// Those that the plan was made under.
    settings: Settings,
}

impl Agent<Boulders> for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn about(&self) -> &str {
        "Plans a whole winning game by beam searches that build on one another, and repairs the plan \
         when chance upsets it."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Boulders>) -> Action {
        let (cave, state) = (turn.game, turn.state);
        let player = state.cells[state.player_spot()];
        let is_soon = |frames| frames <= FRAMES_BEFORE_HATCHING;
        let is_early =
            player == Element::Inbox && !cave.frames_until_hatching(state).is_some_and(is_soon);
        if is_early || !player.is_or_becomes_player() {
            turn.explain(|trace| trace.note("There is no player to move."));
            return Action::Wait;
        }
        if self.settings != *turn.settings {
            self.settings = turn.settings.clone();
            self.executor.outdate();
        }
        let options = Options::read(turn.settings);
        match self
            .executor
            .update(cave, state, &options, &mut turn.dice, &mut turn.budget)
        {
            Work::Nothing => {}
            Work::Repair => turn.mark("repair".into()),
            Work::Search => turn.mark(Event::Plan),
        }
        let plan = self
            .executor
            .plan
            .as_mut()
            .expect("the executor has made a plan");
        let safer = plan.steps().first().and_then(|step| {
            self.risk
                .safer_action(cave, state, step.action, &mut turn.dice, &mut turn.budget)
        });
        turn.explain(|trace| explain::show(cave, state, plan, trace));
        turn.record_plan(plan.steps().iter().map(|step| step.action));
        if let Some(last) = plan.steps().last().filter(|_| plan.is_win) {
            turn.estimate(last.frame.saturating_sub(state.frame()).into());
        }
        if let Some(action) = safer {
            turn.mark(Event::Dodge);
            turn.explain(|trace| {
                trace
                    .note("The planned step is unsafe, since something may seep through the slime.")
            });
            return action;
        }
        if let Some(action) = plan.advance(cave) {
            return action;
        }
        turn.mark(Event::Stuck);
        turn.warn("the planner finds no way to win this cave within its budget, and gives up");
        Action::GiveUp
    }
}
