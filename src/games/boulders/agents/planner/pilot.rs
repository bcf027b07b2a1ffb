//! Decides when to keep a plan, when to repair it, and when and for how long to search for a new one.

use super::forecast::{Assumptions, Forecast};
use super::options::Options;
use super::plan::Plan;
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
pub struct Pilot {
    pub plan: Option<Plan>,
    /// The states spent in this game. Searches get shorter as it grows, so that a whole game seldom
    /// takes more than one and a half budgets.
    spent: u64,
}

impl Pilot {
    /// Makes sure that there is a plan, and that it fits `state`.
    pub fn update(
        &mut self,
        cave: &Boulders,
        state: &State,
        options: &Options,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Work {
        if self
            .plan
            .as_mut()
            .is_some_and(|plan| plan.observe(cave, state))
        {
            return Work::Nothing;
        }
        let start = Forecast::new(state);
        let fresh = Assumptions {
            push_tries: options.push_tries,
            amoeba_speed: 100,
            seed: dice.bits().into(),
        };
        let assumptions = self.plan.as_ref().map_or(fresh, |plan| plan.assumptions);
        let allowance = budget.left();
        let searcher = &mut Searcher::new(cave, assumptions, dice, budget);
        let work = match self
            .plan
            .as_mut()
            .and_then(|plan| plan.mend(&start, searcher))
        {
            Some(false) => Work::Nothing,
            Some(true) => Work::Repair,
            None => {
                // A plan that won under one forecast of the amoeba is a good hint under the same one.
                let won = self.plan.as_ref().filter(|plan| plan.is_win);
                searcher.assumptions = Assumptions {
                    seed: won.map_or(fresh.seed, |plan| plan.assumptions.seed),
                    ..fresh
                };
                self.replace_plan(&start, options, allowance, searcher);
                Work::Search
            }
        };
        self.spent += searcher.budget.spent();
        work
    }

    fn replace_plan(
        &mut self,
        start: &Forecast,
        options: &Options,
        allowance: u64,
        searcher: &mut Searcher<'_>,
    ) {
        let is_random = start.is_random(searcher.cave);
        let effort = self.effort(options.polish, allowance, is_random);
        let old = self.plan.as_ref().map_or(&[][..], Plan::steps);
        let (mut steps, is_win) = searcher.plan(start, old, effort, options.greed);
        if !is_win && self.spent > allowance.saturating_add(allowance / 2) {
            steps.clear();
        } else if !is_win && is_random {
            steps.truncate(STEPS_BEFORE_RETRYING);
        }
        self.plan = Some(Plan::new(start, steps, is_win, searcher));
    }

    fn effort(&self, polish: u64, allowance: u64, is_random: bool) -> Effort {
        let left = (allowance.saturating_add(allowance / 2)).saturating_sub(self.spent);
        let share = match (&self.plan, is_random) {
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
        Effort { search, polish }
    }
}
