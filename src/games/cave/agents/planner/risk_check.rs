//! The risks of one decision's actions, worked out within its budget.
//!
//! A search that runs out of budget sees no danger past that point, so the actions rated last would
//! seem the safest. A search that does not fit in its share of the budget is therefore replaced by
//! smaller ones: a shallow one with all the monsters, and a deep one for each monster alone.

use super::options::Options;
use crate::games::cave::agents::risk::{Expectimax, OVERTIME, nearest};
use crate::games::cave::state::Monster;
use crate::games::cave::{Action, Cave, State};
use crate::search::{Budget, Budgeted};

/// One search may spend 1/n of the budget that is left.
const SHARES: u64 = 60;
/// The depth of the shallow search, and of the last resort, which is made even with no budget left.
const SHORT: u32 = 4;
const SHORTEST: u32 = 2;

pub(super) struct RiskCheck<'a> {
    cave: &'a Cave,
    state: &'a State,
    horizon: u32,
    near: Vec<Monster>,
}

impl<'a> RiskCheck<'a> {
    pub fn new(cave: &'a Cave, state: &'a State, options: &Options) -> Self {
        Self {
            cave,
            state,
            horizon: options.horizon,
            near: nearest(cave, state, options.horizon, options.monsters),
        }
    }

    /// Those of `actions` that have no risk at all.
    pub fn safe(&self, actions: &[Action], budget: &mut Budget) -> Vec<Action> {
        let risks = self.rate(actions, Expectimax::all_or_nothing, budget);
        let safe = actions.iter().zip(risks).filter(|(_, risk)| *risk == 0.0);
        safe.map(|(&action, _)| action).collect()
    }

    /// The chance of death after each of `actions`.
    pub fn risks(&self, actions: &[Action], budget: &mut Budget) -> Vec<f32> {
        self.rate(actions, |search| search, budget)
    }

    fn rate(
        &self,
        actions: &[Action],
        adapt: fn(Expectimax<'a>) -> Expectimax<'a>,
        budget: &mut Budget,
    ) -> Vec<f32> {
        let search = |near: &[Monster], ticks: (u32, u32), budget: &mut Budget| {
            let mut search = adapt(Expectimax::among(self.cave, self.state, near, ticks));
            Vec::from_iter(actions.iter().map(|&action| search.risk(action, budget)))
        };
        let within_share = |near: &[Monster], ticks, budget: &mut Budget| {
            let reserve = budget.left() - budget.left() / SHARES;
            budget.holding_back(reserve, |budget| {
                let risks = search(near, ticks, budget);
                (!budget.is_exhausted()).then_some(risks)
            })
        };
        let far = (self.horizon, OVERTIME);
        if let Some(risks) = within_share(&self.near, far, budget) {
            return risks;
        }
        let short = (self.horizon.min(SHORT), 0);
        let shortest = (self.horizon.min(SHORTEST), 0);
        let mut risks = within_share(&self.near, short, budget).unwrap_or_else(|| {
            budget.overdrawing(|budget| Some(search(&self.near, shortest, budget)))
        });
        for alone in self.near.chunks(1) {
            let further = within_share(alone, far, budget).unwrap_or_default();
            for (risk, further) in risks.iter_mut().zip(further) {
                *risk = risk.max(further);
            }
        }
        risks
    }
}
