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
const MOST_FAILED_CHECKS: u32 = 24;
const STATES_PER_REPAIR: u64 = 1_000_000;
/// For finding out whether the plan can be repaired after a push that succeeds in this frame.
const STATES_PER_PUSH: u64 = 40_000;

/// How a plan fits the game's present state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    Valid,
    Repaired,
    /// It must be replaced.
    Invalid,
}

/// What the player does in one frame of a push.
#[derive(Clone, Default)]
enum Attempt {
    #[default]
    Push,
    /// He pushes, and these steps win if the boulder moves.
    PushThen(Arc<[Step]>),
    /// It would spoil the plan if the boulder moved now.
    Wait,
}

#[derive(Clone)]
pub struct Plan {
    steps: Arc<[Step]>,
    done: usize,
    pub assumptions: Assumptions,
    pub is_win: bool,
    /// The state that the last action should have led to.
    expected: Forecast,
    /// Where the player stood, if that action was part of a push.
    pushed_from: Option<usize>,
    attempt: Attempt,
    /// The decisions in a row at which the plan has been forecast to fail.
    failed_checks: u32,
    /// For each cell, how many states of the search had the player there.
    pub visits: Arc<[u32]>,
    /// Events that are not the player's doing, so that none of them is called his aim.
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
            spontaneous: spontaneous_events(start, steps.len(), searcher).into(),
            steps: steps.into(),
            done: 0,
            assumptions: searcher.assumptions,
            is_win,
            expected: start.clone(),
            pushed_from: None,
            attempt: Attempt::Push,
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
            if matches!(self.attempt, Attempt::Wait) {
                return Some(Action::Wait);
            }
        } else {
            self.done += 1;
            self.expected.play(cave, step.action, self.assumptions);
        }
        Some(step.action)
    }

    /// Looks at the `state` that the last action led to. Gives whether the plan is on course.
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
            match std::mem::take(&mut self.attempt) {
                Attempt::PushThen(steps) => (self.steps, self.done) = (steps, 0),
                Attempt::Push | Attempt::Wait => self.done += 1,
            }
            return false;
        }
        let assumptions = Assumptions {
            push_tries: Assumptions::NEVER,
            ..self.assumptions
        };
        let mut failed = self.expected.clone();
        failed.play(cave, push, assumptions);
        failed.survives(cave, assumptions)
    }

    pub fn is_at_push(&self) -> bool {
        self.steps().first().is_some_and(|step| step.is_push)
    }

    /// The plan has its push succeed in one certain frame, but a real one may succeed in any. So the
    /// player tries only in those frames in which a success still leads to a win, and waits in the
    /// others. Gives `false` if the push can no longer help.
    pub fn time_push(&mut self, start: &Forecast, searcher: &mut Searcher<'_>) -> bool {
        let (cave, push) = (searcher.cave, self.steps()[0]);
        let at_once = Assumptions {
            push_tries: 0,
            ..self.assumptions
        };
        let (mut pushed, mut has_moved) = (start.clone(), false);
        pushed.play_observed(cave, push.action, at_once, &mut |event| {
            has_moved |= matches!(event, FrameEvent::Pushed(_))
        });
        let has_no_win_to_lose = !self.is_win || self.failed_checks > 0;
        if has_moved && has_no_win_to_lose && pushed.survives(cave, at_once) {
            self.attempt = Attempt::Push;
            return true;
        }
        let mut rest = self.steps()[1..].to_vec();
        let limit = STATES_PER_PUSH.min(searcher.budget.left() / 4);
        if has_moved
            && (searcher.realign(&pushed, &mut rest, push.frame).0 == Verdict::Wins
                || searcher.repair(&pushed, &mut rest, limit).0 == Verdict::Wins)
        {
            self.attempt = Attempt::PushThen(rest.into());
            return true;
        }
        let is_early = pushed.state.frame() < push.frame;
        self.attempt = if is_early {
            Attempt::Wait
        } else {
            Attempt::Push
        };
        is_early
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
        let planned_frame = self
            .done
            .checked_sub(1)
            .map_or(next.frame, |last| self.steps[last].frame);
        let (mut verdict, mut fault) = searcher.realign(start, &mut steps, planned_frame);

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

/// The explosions, and the falls into a magic wall, of the next `frames` if the player only waits.
fn spontaneous_events(
    start: &Forecast,
    frames: usize,
    searcher: &mut Searcher<'_>,
) -> Vec<FrameEvent> {
    let (mut idle, mut events) = (start.clone(), Vec::new());
    let mut note = |event| {
        if matches!(
            event,
            FrameEvent::Exploded { .. } | FrameEvent::EnteredMagicWall(_)
        ) && !events.contains(&event)
        {
            events.push(event);
        }
    };
    for _ in 0..frames {
        if idle.is_lost() {
            break;
        }
        idle.play_observed(searcher.cave, Action::Wait, searcher.assumptions, &mut note);
        searcher.charge(1);
    }
    events
}
