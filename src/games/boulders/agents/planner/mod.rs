//! `planner`: searches for a whole winning game on the true rules, and then follows it.
//!
//! It cannot see the game's random numbers, so it plans under a forecast of them (`forecast.rs`). Many
//! short beam searches (`beam.rs`), each with its own settings of the heuristic, build on one another
//! (`archive.rs`). When the real cave departs from the forecast, it first tries to repair the plan's
//! timing (`repair.rs`), and only then searches again (`pilot.rs`).

mod aim;
mod archive;
mod beam;
mod explain;
mod forecast;
mod heuristic;
mod itinerary;
mod moves;
mod options;
mod pilot;
mod plan;
mod planning;
mod polish;
mod repair;
mod searcher;
mod selector;
mod shape;
#[cfg(test)]
mod tests;

use self::options::Options;
use self::pilot::{Pilot, Work};
use crate::agent::{Agent, Event, Turn};
use crate::games::boulders::{Action, Boulders};
use crate::params::{Param, Settings};

#[derive(Clone, Default)]
pub(crate) struct Planner {
    pilot: Pilot,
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
        if !state.cells[state.player_spot()].is_or_becomes_player() {
            turn.explain(|trace| trace.note("There is no player to move."));
            return Action::Wait;
        }
        if self.settings != *turn.settings {
            *self = Self {
                pilot: Pilot::default(),
                settings: turn.settings.clone(),
            };
        }
        let options = Options::read(turn.settings);
        match self
            .pilot
            .update(cave, state, &options, &mut turn.dice, &mut turn.budget)
        {
            Work::Nothing => {}
            Work::Repair => turn.mark("repair".into()),
            Work::Search => turn.mark(Event::Plan),
        }
        let plan = self.pilot.plan.as_mut().expect("the pilot has made a plan");
        turn.explain(|trace| explain::show(cave, state, plan, trace));
        turn.record_plan(plan.steps().iter().map(|step| step.action));
        if let Some(last) = plan.steps().last().filter(|_| plan.is_win) {
            turn.estimate(last.frame.saturating_sub(state.frame()).into());
        }
        if let Some(action) = plan.advance(cave) {
            return action;
        }
        turn.mark(Event::Stuck);
        turn.warn("the planner finds no way to win this cave, and gives up");
        Action::GiveUp
    }
}
