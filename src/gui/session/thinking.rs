//! Agents think on a task, on copies of the runs. Whatever changes a run drops the task first, so
//! the copies that come back can simply take the originals' place.

use std::time::{Duration, Instant};

use super::Session;
use crate::gui::task::Task;
use crate::run::{Decision, Run};
use crate::search::Progress;

/// How long a task may play unwatched ticks before the window gets to show one.
const LONGEST_HURRY: Duration = Duration::from_millis(30);

pub struct Thought {
    runs: Vec<Run>,
    tick: usize,
    /// Each lane's decision at `tick`, and how long it took.
    decisions: Vec<(Option<Decision>, Duration)>,
}

impl Session {
    /// Whether the decisions on show are for this tick and these players.
    pub fn has_thought(&self) -> bool {
        self.has_thought
    }

    /// How long the agents have been at the present decision, and the states evaluated in it.
    pub fn thinking(&self) -> Option<(Duration, u64)> {
        self.thinking
            .as_ref()
            .map(|task| (task.age(), task.progress().done()))
    }

    pub(super) fn start_thinking(&mut self) {
        if self.has_thought || self.thinking.is_some() {
            return;
        }
        let hurry = self.backlog as usize;
        self.backlog = self.backlog.fract();
        let (runs, tick) = (self.runs(), self.tick);
        let is_explained: Vec<bool> = self
            .lanes
            .iter()
            .map(|lane| lane.has_ended() && lane.previous.is_some())
            .collect();
        self.thinking = Some(Task::spawn(move |progress| {
            think(runs, tick, hurry, &is_explained, progress)
        }));
    }

    pub(super) fn collect_thought(&mut self) {
        let Some(Thought {
            runs,
            tick,
            decisions,
        }) = Task::take_answer(&mut self.thinking)
        else {
            return;
        };
        for (lane, run) in self.lanes.iter_mut().zip(runs) {
            lane.run = run;
        }
        if tick > self.tick {
            self.move_to(tick, true);
        }
        // A recording plays on without waiting for a slow agent, whose explanation is then too late.
        if tick < self.tick {
            return;
        }
        self.has_thought = true;
        for (lane, (decision, time)) in self.lanes.iter_mut().zip(decisions) {
            if decision.is_some() {
                lane.thinking_time = time;
            }
            if lane.has_ended() {
                (lane.decision, lane.previous) = (None, decision.or(lane.previous.take()));
            } else {
                lane.relieved = lane
                    .mover()
                    .filter(|mover| mover.agent.is_some())
                    .cloned()
                    .or(lane.relieved.take());
                lane.decision = decision;
            }
        }
    }
}

/// Plays up to `hurry` ticks unwatched, and then decides the next one with its explanation. A run that
/// has ended has its last decision explained, unless that `is_explained` already.
fn think(
    mut runs: Vec<Run>,
    mut tick: usize,
    hurry: usize,
    is_explained: &[bool],
    progress: &Progress,
) -> Thought {
    let started = Instant::now();
    for _ in 0..hurry {
        let goes_on = |run: &Run| tick < run.len() || !run.is_over();
        let needs_agent = |run: &Run| tick == run.len() && !run.is_over();
        let has_no_agent = |run: &Run| {
            needs_agent(run) && run.player_at(run.latest().player(), tick).agent.is_none()
        };
        if !runs.iter().any(goes_on)
            || runs.iter().any(has_no_agent)
            || started.elapsed() > LONGEST_HURRY
        {
            break;
        }
        for run in runs.iter_mut().filter(|run| needs_agent(run)) {
            run.advance(progress);
        }
        if progress.is_cancelled() || runs.iter().all(|run| run.len() <= tick) {
            break;
        }
        tick += 1;
    }
    let decide = |(run, is_explained): (&mut Run, &bool)| {
        let started = Instant::now();
        let tick = if run.is_over() {
            tick.min(run.len().saturating_sub(1))
        } else {
            tick
        };
        (
            if *is_explained {
                None
            } else {
                run.decide(tick, true, progress)
            },
            started.elapsed(),
        )
    };
    let decisions = runs.iter_mut().zip(is_explained).map(decide).collect();
    Thought {
        runs,
        tick,
        decisions,
    }
}
