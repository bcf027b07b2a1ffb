//! Repairs a plan whose timing has been spoilt, by adding and removing pauses.
//!
//! This is hill climbing: a change is kept if the plan then gets further before it goes wrong.

use super::forecast::Forecast;
use super::itinerary::Step;
use super::searcher::Searcher;
use crate::games::boulders::Action;
use crate::model::{Chance, ignore};

/// The changes that are tried for one fault, before the plan is given up.
const PATIENCE: u32 = 400;
/// How many steps before a fault they may be made: at first, and if that does not help.
const REACHES: [usize; 2] = [48, 200];

/// How a plan fares in a forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// With this many steps, not counting pauses, that went as planned.
    Fails(usize),
    /// It goes as planned to its end, which is no win.
    Holds,
    Wins,
}

impl Searcher<'_> {
    /// Also gives the index of the step at which the plan goes wrong.
    pub fn simulate(&mut self, start: &Forecast, steps: &[Step]) -> (Verdict, usize) {
        let mut forecast = start.clone();
        // A plan that misses a diamond may win all the same.
        let mut fault = None;
        for (index, step) in steps.iter().enumerate() {
            let is_on_course = step.play(self.cave, &mut forecast, self.assumptions, &mut ignore);
            // A fly may explode a few steps later than planned.
            let earlier = index.checked_sub(6).map(|earlier| steps[earlier]);
            let has_spared_fly = earlier.is_some_and(|earlier| forecast.flies > earlier.flies);
            if !is_on_course || has_spared_fly || forecast.state.diamonds() < step.diamonds {
                fault.get_or_insert(index);
            }
            if !is_on_course || forecast.is_won() {
                break;
            }
        }
        self.charge((forecast.state.frame() - start.state.frame()) as usize);
        match fault {
            _ if forecast.is_won() => (Verdict::Wins, steps.len()),
            Some(index) => (Verdict::Fails(moves_in(&steps[..index])), index),
            None => (Verdict::Holds, steps.len()),
        }
    }

    /// Like `simulate`, for `steps` that were to begin at `planned_frame`. After a quick push they are
    /// early, and if waiting until that frame helps, the pauses are added to them.
    pub fn realign(
        &mut self,
        start: &Forecast,
        steps: &mut Vec<Step>,
        planned_frame: u32,
    ) -> (Verdict, usize) {
        let result = self.simulate(start, steps);
        let early = planned_frame.saturating_sub(start.state.frame()) as usize;
        if result.0 < Verdict::Wins && early > 0 {
            let delayed = [&vec![Step::pause(start); early], &steps[..]].concat();
            let delayed_result = self.simulate(start, &delayed);
            if delayed_result.0 > result.0 {
                *steps = delayed;
                return delayed_result;
            }
        }
        result
    }

    /// Changes `steps` until they no longer fail from `start`, or `limit` states have been spent.
    pub fn repair(
        &mut self,
        start: &Forecast,
        steps: &mut Vec<Step>,
        limit: u64,
    ) -> (Verdict, usize) {
        let end = self.budget.spent() + limit;
        let (mut verdict, mut fault) = self.simulate(start, steps);
        while matches!(verdict, Verdict::Fails(_))
            && REACHES
                .into_iter()
                .any(|reach| self.get_past(start, steps, fault, reach, end))
        {
            (verdict, fault) = self.simulate(start, steps);
        }
        (verdict, fault)
    }

    /// Tries random changes within `reach` steps before the one at index `fault`. Gives whether it has
    /// made one that helps.
    fn get_past(
        &mut self,
        start: &Forecast,
        steps: &mut Vec<Step>,
        fault: usize,
        reach: usize,
        end: u64,
    ) -> bool {
        let first = fault.saturating_sub(reach);
        let mut base = start.clone();
        for step in &steps[..first] {
            step.play(self.cave, &mut base, self.assumptions, &mut ignore);
        }
        self.charge(first);
        let to_beat = Verdict::Fails(moves_in(&steps[first..fault]));
        for _ in 0..PATIENCE {
            if !self.may_go_on(end) {
                break;
            }
            let mut trial = steps[first..].to_vec();
            for _ in 0..=self.dice.below(2) {
                self.retime(&mut trial, fault - first, &base);
            }
            if self.simulate(&base, &trial).0 > to_beat {
                steps.splice(first.., trial);
                return true;
            }
        }
        false
    }

    /// Adds or removes some pauses, no later than the step at index `last`.
    fn retime(&mut self, steps: &mut Vec<Step>, last: usize, start: &Forecast) {
        let last = last.min(steps.len());
        let span = (2 << self.dice.below(8)).min(last + 1);
        let index = last - self.dice.below(span as u32) as usize;
        let longest = self.dice.pick(&[2, 4, 12, 40]);
        let count = 1 + self.dice.below(longest) as usize;
        let pauses = steps[index..]
            .iter()
            .take(count)
            .take_while(|step| step.action == Action::Wait)
            .count();
        if pauses > 0 && self.dice.below(2) == 0 {
            steps.drain(index..index + pauses);
        } else {
            let before = index
                .checked_sub(1)
                .map_or(Step::pause(start), |before| steps[before]);
            let pause = Step {
                action: Action::Wait,
                is_push: false,
                ..before
            };
            steps.splice(index..index, vec![pause; count]);
        }
    }
}

fn moves_in(steps: &[Step]) -> usize {
    steps
        .iter()
        .filter(|step| step.action != Action::Wait)
        .count()
}
