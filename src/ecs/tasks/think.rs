//! Asking a run's agents what they play, and getting a run ready to be shown.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::model::Error;
use crate::platform::Instant;
use crate::run::{Decision, Run};
use crate::search::Progress;

/// How long ticks may be played unwatched before one is explained, so that the board is seen to
/// move.
const LONGEST_FAST_FORWARD: Duration = Duration::from_millis(30);

/// Its progress counts the states of the decision being made.
#[derive(Serialize, Deserialize)]
pub struct Think {
    pub run: SentRun,
    pub tick: usize,
    /// The most ticks to go on by, unwatched, before the decision that is wanted.
    pub fast_forward: usize,
    /// Whether the decision is to have its trace.
    pub is_watched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Thought {
    /// The decisions that were added to the run on the way to `tick`.
    played: Vec<Decision>,
    /// The run with those, and with what its agents learnt. It is not sent.
    #[serde(skip)]
    run: Option<Run>,
    pub tick: usize,
    /// The decision at `tick`, or the last one if the run ends there.
    pub decision: Option<Decision>,
    /// How long that decision took.
    pub time: Duration,
}

impl Thought {
    /// Makes `run`, which must be as it was sent, the run that was thought about.
    pub fn update(&self, run: &mut Run) {
        if let Some(whole) = &self.run {
            run.clone_from(whole);
            return;
        }
        for decision in &self.played {
            run.record(decision);
        }
    }
}

impl Request for Think {
    type Answer = Thought;

    fn serve(self, server: Server<'_, Thought>) -> Result<Thought, Error> {
        let mut run = server.runs.open(self.run)?;
        if self.is_watched {
            run.keep_searches();
        }
        let goal = self.tick.saturating_add(self.fast_forward);
        let played = play_towards(&mut run, goal, server.progress);
        let tick = goal.min(run.len());
        let explained = if run.is_over() {
            tick.min(run.len().saturating_sub(1))
        } else {
            tick
        };
        let started = Instant::now();
        let decision = run.decide(explained, self.is_watched, server.progress);
        let time = started.elapsed();
        server.runs.keep(&run, decision.as_ref());
        Ok(Thought {
            played,
            run: Some(run),
            tick,
            decision,
            time,
        })
    }
}

fn play_towards(run: &mut Run, goal: usize, progress: &Progress) -> Vec<Decision> {
    let started = Instant::now();
    let mut played = Vec::new();
    while run.len() < goal && started.elapsed() < LONGEST_FAST_FORWARD {
        let Some(decision) = run.advance(progress) else {
            break;
        };
        played.push(decision);
    }
    played
}

/// Lets the agents play each run up to a tick.
#[derive(Serialize, Deserialize)]
pub struct PlayAhead {
    pub runs: Vec<SentRun>,
    pub tick: usize,
}

impl Request for PlayAhead {
    type Answer = Vec<SentRun>;

    fn serve(self, server: Server<'_, Vec<SentRun>>) -> Result<Vec<SentRun>, Error> {
        let mut runs = server.runs.open_all(self.runs)?;
        for run in &mut runs {
            run.keep_searches();
            run.play_to(self.tick, server.progress);
            server.runs.keep(run, None);
        }
        Ok(runs.into_iter().map(SentRun::from).collect())
    }
}
