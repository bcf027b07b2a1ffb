//! A request being served, as the one who asked sees it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::sent_run::RunCache;
use crate::model::Error;
use crate::platform::{self, Instant};
use crate::search::Progress;

pub trait Request: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn serve(self, server: Server<'_, Self::Answer>) -> Result<Self::Answer, Error>;
}

/// What a request is served with.
pub struct Server<'a, A> {
    pub progress: &'a Progress,
    pub runs: &'a mut RunCache,
    /// Sends a part of the answer ahead of the rest.
    pub send_part: &'a (dyn Fn(A) + Sync),
}

/// Dropping a task cancels it and drops its answer.
pub struct Task<R: Request> {
    received: Arc<Mutex<Received<R::Answer>>>,
    progress: Progress,
    started: Instant,
}

struct Received<A> {
    parts: Vec<A>,
    answer: Option<Result<A, Error>>,
}

impl<R: Request> Task<R> {
    pub fn start(request: R) -> Self {
        let received = Arc::new(Mutex::new(Received {
            parts: Vec::new(),
            answer: None,
        }));
        let progress = Progress::default();
        let task = Self {
            received: received.clone(),
            progress: progress.clone(),
            started: Instant::now(),
        };
        let spawned = platform::spawn(move || {
            let server = Server {
                progress: &progress,
                runs: &mut RunCache::default(),
                send_part: &|part| received.lock().parts.push(part),
            };
            let served = catch_unwind(AssertUnwindSafe(|| request.serve(server)));
            let answer = served.unwrap_or_else(|panic| Err(error_of(&*panic)));
            received.lock().answer = Some(answer);
        });
        if let Err(error) = spawned {
            task.received.lock().answer = Some(Err(error));
        }
        task
    }

    /// The answer of the task in `slot`, once it has one. The slot is then emptied.
    pub fn take_answer(slot: &mut Option<Self>) -> Option<Result<R::Answer, Error>> {
        let answer = slot.as_ref()?.received.lock().answer.take()?;
        *slot = None;
        Some(answer)
    }

    /// As [`Task::take_answer`], with the parts that came before the answer, in order.
    pub fn take_parts(slot: &mut Option<Self>) -> Vec<Result<R::Answer, Error>> {
        let Some(task) = slot else { return Vec::new() };
        let mut received = task.received.lock();
        let mut parts: Vec<_> = received.parts.drain(..).map(Ok).collect();
        let answer = received.answer.take();
        drop(received);
        if let Some(answer) = answer {
            parts.push(answer);
            *slot = None;
        }
        parts
    }

    /// Asks for an early answer, with whatever is done by now.
    pub fn stop(&self) {
        self.progress.cancel();
    }

    /// How much is done, in the request's own unit: states, ticks or games.
    pub fn done(&self) -> u64 {
        self.progress.done()
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<R: Request> Drop for Task<R> {
    fn drop(&mut self) {
        self.stop();
    }
}

fn error_of(panic: &(dyn Any + Send)) -> Error {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied());
    Error::new(format!(
        "the work stopped at a bug in Mazemind or in a plug-in: {}",
        message.unwrap_or("no message")
    ))
}
