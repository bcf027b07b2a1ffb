//! A plan that is being followed in the real game, where pushes and the amoeba do not go as assumed.

use std::sync::Arc;

use super::forecast::{Assumptions, Forecast};
use super::itinerary::{Step, actions_of, steps_of};
use super::repair::Verdict;
use super::searcher::Searcher;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::{Action, Boulders, Element, State};

/// Where chance shapes the cave, a fault that is more steps off than this may never come about.
const NEAR: usize = 30;
/// But a plan is given up after it has been forecast to fail this many times in a row.
const MOST_DOUBTS: u32 = 24;
const STATES_PER_REPAIR: u64 = 1_000_000;

#[derive(Clone)]
pub struct Plan {
    steps: Arc<[Step]>,
    done: usize,
    pub assumptions: Assumptions,
    pub is_win: bool,
    /// The state that the last action should have led to.
    expected: Forecast,
    /// Where the player stood, if that action tried a push.
    pushed_from: Option<usize>,
    /// The decisions in a row at which the plan has been forecast to fail.
    doubts: u32,
    /// For each cell, how many states of the search had the player there.
    pub visits: Arc<[u32]>,
}

impl Plan {
    pub fn new(start: &Forecast, steps: Vec<Step>, is_win: bool, searcher: &Searcher<'_>) -> Self {
        Self {
            steps: steps.into(),
            done: 0,
            assumptions: searcher.assumptions,
            is_win,
            expected: start.clone(),
            pushed_from: None,
            doubts: 0,
            visits: searcher.visits.as_slice().into(),
        }
    }

    /// Those that are left.
    pub fn steps(&self) -> &[Step] {
        &self.steps[self.done..]
    }

    /// Takes the next action, if there is one.
    pub fn advance(&mut self, cave: &Boulders) -> Option<Action> {
        let step = *self.steps().first()?;
        if step.is_push {
            self.pushed_from = Some(self.expected.state.player_spot());
        } else {
            self.done += 1;
            self.expected.play(cave, step.action, self.assumptions);
        }
        Some(step.action)
    }

    /// Looks at the `state` that the last action led to. Gives whether the next step can be taken with
    /// no further check.
    pub fn observe(&mut self, cave: &Boulders, state: &State) -> bool {
        let Some(from) = self.pushed_from.take() else {
            return self.expected.state == *state && !self.steps().is_empty() && self.doubts == 0;
        };
        let push = self.steps()[0].action;
        let (Action::Go(way) | Action::Snap(way)) = push else {
            return false;
        };
        self.expected = Forecast::new(state);
        if state.player_spot() != from
            || state.cells[cave.layout.step(from, way)] != Element::Boulder
        {
            self.done += 1;
            return false;
        }
        // He pushes on for as long as he would survive both a success and a failure.
        let mut can_push = false;
        let is_safe = [0, Assumptions::NEVER].into_iter().all(|push_tries| {
            let mut next = self.expected.clone();
            let assumptions = Assumptions {
                push_tries,
                ..self.assumptions
            };
            next.play_observed(cave, push, assumptions, &mut |event| {
                can_push |= matches!(event, FrameEvent::Pushed(_))
            });
            next.survives(cave, assumptions)
        });
        is_safe && can_push
    }

    /// Checks the plan against the game's state, `start`, and repairs it if it fails. Gives whether it
    /// had to, or `None` if the plan must be replaced.
    pub fn mend(&mut self, start: &Forecast, searcher: &mut Searcher<'_>) -> Option<bool> {
        let next = *self.steps().first()?;
        let goal = if self.is_win {
            Verdict::Wins
        } else {
            Verdict::Holds
        };
        let mut steps = self.steps().to_vec();
        let (mut verdict, mut fault) = searcher.judge(start, &steps);

        // After a quick push, waiting puts the plan back on time.
        let planned_frame = self
            .done
            .checked_sub(1)
            .map_or(next.frame, |last| self.steps[last].frame);
        let early = planned_frame.saturating_sub(start.state.frame()) as usize;
        if verdict < goal && early > 0 {
            let delayed = [&vec![Step::pause(start); early], &steps[..]].concat();
            let judged = searcher.judge(start, &delayed);
            if judged.0 > verdict {
                (steps, (verdict, fault)) = (delayed, judged);
            }
        }

        let is_random = start.is_random(searcher.cave);
        let may_wait = |fault| is_random && fault > NEAR && self.doubts < MOST_DOUBTS;
        let needs_repair = verdict < goal && (!may_wait(fault) || self.doubts % 8 == 7);
        if needs_repair {
            let states = STATES_PER_REPAIR.min(searcher.budget.left() / 4);
            (verdict, fault) = searcher.repair(start, &mut steps, states);
        }
        if verdict >= goal {
            // This brings the steps' frames and counts up to date.
            let actions = actions_of(searcher.cave, start, &steps, self.assumptions);
            steps = steps_of(searcher.cave, start, &actions, self.assumptions);
        }
        let is_kept = verdict >= goal || may_wait(fault);
        self.doubts = if verdict >= goal { 0 } else { self.doubts + 1 };
        (self.steps, self.done, self.expected) = (steps.into(), 0, start.clone());
        is_kept.then_some(needs_repair)
    }
}
