//! What all the searches of one decision share.

use super::forecast::{Assumptions, Forecast};
use super::heuristic::{self, Estimate, Heuristic, Strategy, Subgoals};
use crate::games::boulders::agents::states_per_frame;
use crate::games::boulders::{Action, Boulders};
use crate::model::Dice;
use crate::search::Budget;

pub struct Searcher<'a> {
    pub cave: &'a Boulders,
    pub heuristic: Box<dyn Heuristic + 'a>,
    pub assumptions: Assumptions,
    pub dice: &'a mut Dice,
    pub budget: &'a mut Budget,
    /// For each cell, how many of the beams' states had the player there.
    pub visits: Vec<u32>,
}

impl<'a> Searcher<'a> {
    pub fn new(
        cave: &'a Boulders,
        assumptions: Assumptions,
        dice: &'a mut Dice,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            cave,
            heuristic: heuristic::for_cave(cave),
            assumptions,
            dice,
            budget,
            visits: vec![0; cave.layout.spots()],
        }
    }

    /// How many times larger than usual the cave is.
    pub fn scale(&self) -> usize {
        states_per_frame(&self.cave.start)
    }

    /// Counts frames that have been simulated.
    pub fn charge(&mut self, frames: usize) {
        self.budget.charge((frames * self.scale()) as u64);
    }

    /// Whether to go on with work that should stop once the budget has counted `end` states.
    pub fn may_go_on(&mut self, end: u64) -> bool {
        self.budget.spent() < end && self.budget.spend()
    }

    pub fn estimate(
        &mut self,
        forecast: &Forecast,
        strategy: &Strategy,
        subgoals: &Subgoals,
    ) -> Estimate {
        let estimate = self.heuristic.estimate(&forecast.state, strategy, subgoals);
        self.budget.charge(estimate.work);
        estimate
    }

    pub fn after(&mut self, start: &Forecast, actions: &[Action]) -> Forecast {
        let mut forecast = start.clone();
        for &action in actions {
            forecast.play(self.cave, action, self.assumptions);
        }
        self.charge(actions.len());
        forecast
    }
}
