//! A plan that is being followed in the real game, where pushes and the amoeba do not go as assumed.

use std::sync::Arc;

use super::aim;
use super::forecast::{Assumptions, Forecast};
use super::itinerary::{Step, actions_of, steps_of};
use super::repair::Verdict;
use super::searcher::Searcher;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::{Action, Boulders, Element, State};

/// Where chance shapes the cave, a fault that is more steps off than this may never come about.
const NEAR: usize = 30;
/// But a plan is given up after it has been forecast to fail this many times in a row.
const MOST_FAILED_CHECKS: u32 = 24;
const STATES_PER_REPAIR: u64 = 1_000_000;

/// How a plan fits the game's present state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    Valid,
    Repaired,
    /// It must be replaced.
    Invalid,
}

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
    failed_checks: u32,
    /// For each cell, how many states of the search had the player there.
    pub visits: Arc<[u32]>,
    /// See [`aim::spontaneous_events`].
    pub spontaneous: Arc<[FrameEvent]>,
}

impl Plan {
    pub fn new(
        start: &Forecast,
        steps: Vec<Step>,
        is_win: bool,
        searcher: &mut Searcher<'_>,
    ) -> Self {
        Self {
            spontaneous: aim::spontaneous_events(start, steps.len(), searcher).into(),
            steps: steps.into(),
            done: 0,
            assumptions: searcher.assumptions,
            is_win,
            expected: start.clone(),
            pushed_from: None,
            failed_checks: 0,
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
            return self.expected.state == *state
                && !self.steps().is_empty()
                && self.failed_checks == 0;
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

    /// Checks the plan against the game's state, `start`, and repairs it if it fails.
    pub fn validate(&mut self, start: &Forecast, searcher: &mut Searcher<'_>) -> Validity {
        let Some(&next) = self.steps().first() else {
            return Validity::Invalid;
        };
        let goal = if self.is_win {
            Verdict::Wins
        } else {
            Verdict::Holds
        };
        let mut steps = self.steps().to_vec();
        let (mut verdict, mut fault) = searcher.simulate(start, &steps);

        // After a quick push, waiting puts the plan back on time.
        let planned_frame = self
            .done
            .checked_sub(1)
            .map_or(next.frame, |last| self.steps[last].frame);
        let early = planned_frame.saturating_sub(start.state.frame()) as usize;
        if verdict < goal && early > 0 {
            let delayed = [&vec![Step::pause(start); early], &steps[..]].concat();
            let simulated = searcher.simulate(start, &delayed);
            if simulated.0 > verdict {
                (steps, (verdict, fault)) = (delayed, simulated);
            }
        }

        let is_random = start.is_random(searcher.cave);
        let may_wait = |fault| is_random && fault > NEAR && self.failed_checks < MOST_FAILED_CHECKS;
        let needs_repair = verdict < goal && (!may_wait(fault) || self.failed_checks % 8 == 7);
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
        self.failed_checks = if verdict >= goal {
            0
        } else {
            self.failed_checks + 1
        };
        (self.steps, self.done, self.expected) = (steps.into(), 0, start.clone());
        match (is_kept, needs_repair) {
            (true, false) => Validity::Valid,
            (true, true) => Validity::Repaired,
            (false, _) => Validity::Invalid,
        }
    }
}
