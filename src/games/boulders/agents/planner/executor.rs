//! Decides when to keep a plan, when to repair it, and when and for how long to search for a new one.

use super::forecast::{Assumptions, Forecast};
use super::itinerary::Step;
use super::options::Options;
use super::plan::{Plan, Validity};
use super::planning::Effort;
use super::searcher::Searcher;
use crate::games::boulders::{Boulders, State};
use crate::model::Dice;
use crate::search::Budget;

/// Where chance shapes the cave, a plan that does not win is followed for only this many steps. The
/// real cave may by then look better than its forecast did.
const STEPS_BEFORE_RETRYING: usize = 40;

/// What had to be done before the next action could be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Nothing,
    Repair,
    Search,
}

#[derive(Clone, Default)]
pub struct Executor {
    pub plan: Option<Plan>,
    /// The states spent in this game. Searches get shorter as it grows, so that a whole game seldom
    /// takes more than one and a half budgets.
    spent: u64,
    /// Whether the parameters have changed since the plan was made.
    is_outdated: bool,
}

impl Executor {
    /// Makes the next update search again, as at the start of a game.
    pub fn outdate(&mut self) {
        (self.spent, self.is_outdated) = (0, true);
    }

    /// Makes sure that there is a plan, and that it fits `state`.
    pub fn update(
        &mut self,
        cave: &Boulders,
        state: &State,
        options: &Options,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Work {
        let observe = |plan: &mut Plan| plan.observe(cave, state);
        let is_on_course = self.plan.as_mut().is_some_and(observe) && !self.is_outdated;
        if is_on_course && !self.plan.as_ref().is_some_and(Plan::is_at_push) {
            return Work::Nothing;
        }
        let start = Forecast::new(state);
        let fresh = Assumptions {
            push_tries: options.push_tries,
            amoeba_speed: 100,
            slime_speed: 100,
            seed: dice.bits().into(),
        };
        let assumptions = self.plan.as_ref().map_or(fresh, |plan| plan.assumptions);
        let allowance = budget.left();
        let searcher = &mut Searcher::new(cave, assumptions, dice, budget);
        let mut work = Work::Nothing;
        if !(is_on_course && self.time_push(&start, searcher)) {
            work = self.repair_or_replace(&start, fresh, options, allowance, searcher);
            self.time_push(&start, searcher);
        }
        self.spent += searcher.budget.spent();
        work
    }

    /// Keeps the plan if it still holds or can be repaired. Otherwise it searches for a new one,
    /// under the `fresh` assumptions.
    fn repair_or_replace(
        &mut self,
        start: &Forecast,
        fresh: Assumptions,
        options: &Options,
        allowance: u64,
        searcher: &mut Searcher<'_>,
    ) -> Work {
        let is_outdated = std::mem::take(&mut self.is_outdated);
        let validate = |plan: &mut Plan| plan.validate(start, searcher);
        let validity = self.plan.as_mut().map_or(Validity::Invalid, validate);
        match validity {
            Validity::Valid if !is_outdated => return Work::Nothing,
            Validity::Repaired if !is_outdated => return Work::Repair,
            _ => {}
        }
        let old = self.plan.take();
        // A plan that won under one forecast of the amoeba is a good hint under the same one.
        let won = old.as_ref().filter(|plan| plan.is_win);
        searcher.assumptions = Assumptions {
            seed: won.map_or(fresh.seed, |plan| plan.assumptions.seed),
            ..fresh
        };
        let previous = old.as_ref().filter(|_| !is_outdated);
        let effort = self.effort(previous, options, allowance, start.is_random(searcher.cave));
        let hint = old.as_ref().map_or(&[][..], Plan::steps);
        let new = self.new_plan(start, hint, effort, allowance, searcher);
        // New parameters must not cost a win that is already known.
        let keeps_old = !new.is_win && won.is_some() && validity != Validity::Invalid;
        self.plan = if keeps_old { old } else { Some(new) };
        Work::Search
    }

    /// Gives whether the plan is at a push that can go on.
    fn time_push(&mut self, start: &Forecast, searcher: &mut Searcher<'_>) -> bool {
        let plan = self.plan.as_mut().filter(|plan| plan.is_at_push());
        plan.is_some_and(|plan| {
            searcher.assumptions = plan.assumptions;
            plan.time_push(start, searcher)
        })
    }

    fn new_plan(
        &self,
        start: &Forecast,
        hint: &[Step],
        effort: Effort,
        allowance: u64,
        searcher: &mut Searcher<'_>,
    ) -> Plan {
        let (mut steps, is_win) = searcher.plan(start, hint, effort);
        if !is_win && self.spent > with_reserve(allowance) {
            steps.clear();
        } else if !is_win && start.is_random(searcher.cave) {
            steps.truncate(STEPS_BEFORE_RETRYING);
        }
        Plan::new(start, steps, is_win, searcher)
    }

    /// `previous` is the plan that has failed or ended.
    fn effort(
        &self,
        previous: Option<&Plan>,
        options: &Options,
        allowance: u64,
        is_random: bool,
    ) -> Effort {
        let Options { polish, greed, .. } = *options;
        let left = with_reserve(allowance).saturating_sub(self.spent);
        let share = match (previous, is_random) {
            (None, false) => 1,
            // Where chance shapes the cave, many plans will be needed.
            (None, true) => 2,
            (Some(_), true) => 6,
            (Some(plan), false) if plan.is_win => 2,
            // The whole budget has failed from an earlier state, which had more choices.
            (Some(_), false) => 100,
        };
        let search = (left / share).clamp(allowance / 100, allowance - allowance / 16);
        let polish = polish.min(allowance / 16) / (1 + 4 * self.spent / (polish + 1));
        Effort {
            search,
            polish,
            greed,
        }
    }
}

/// The most states that all of a game's plans may cost.
fn with_reserve(allowance: u64) -> u64 {
    allowance.saturating_add(allowance / 2)
}
