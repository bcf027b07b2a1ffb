//! A request being served, as the one who asked sees it.

use std::time::Duration;

#[cfg(target_arch = "wasm32")]
use super::in_worker::Job;
#[cfg(not(target_arch = "wasm32"))]
use super::on_thread::Job;
use super::request::{Reply, Request};
use crate::model::Error;
use crate::platform::Instant;

/// Dropping a task cancels it and drops its answer.
pub struct Task<R: Request> {
    job: Job<R>,
    started: Instant,
}

impl<R: Request> Task<R> {
    pub fn start(request: R) -> Self {
        Self {
            job: Job::start(request),
            started: Instant::now(),
        }
    }

    /// The answer of the task in `slot`, once it has one. The slot is then emptied. This is for
    /// requests that send no parts.
    pub fn take_answer(slot: &mut Option<Self>) -> Option<Result<R::Answer, Error>> {
        Self::take_parts(slot).pop()
    }

    /// As [`Task::take_answer`], with the parts that came before the answer, in order.
    pub fn take_parts(slot: &mut Option<Self>) -> Vec<Result<R::Answer, Error>> {
        let mut parts = Vec::new();
        while let Some(reply) = slot.as_ref().and_then(|task| task.job.take_reply()) {
            match reply {
                Reply::Part(part) => parts.push(Ok(part)),
                Reply::Answer(answer) => {
                    parts.push(answer);
                    *slot = None;
                }
                Reply::Stopped => *slot = None,
            }
        }
        parts
    }

    /// Ends the work early. A thread answers with what it has done, and a worker leaves only the
    /// parts that it has sent.
    pub fn stop(&self) {
        self.job.stop();
    }

    /// How much is done, in the request's own unit: states, ticks or games.
    pub fn done(&self) -> u64 {
        self.job.done()
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}
