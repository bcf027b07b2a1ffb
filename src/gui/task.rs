//! Work that must not hold up a frame.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::search::Progress;

/// Work on a thread of its own, so that a long export never queues behind a decision. Dropping the
/// task cancels it and drops its answer.
pub struct Task<T> {
    thread: Option<JoinHandle<T>>,
    progress: Progress,
    started: Instant,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        // As much as a main thread has, since searches and formulas recurse.
        const STACK: usize = 8 << 20;
        let progress = Progress::default();
        let shared = progress.clone();
        let thread = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || work(&shared));
        Self {
            thread: Some(thread.expect("the system has room for a thread")),
            progress,
            started: Instant::now(),
        }
    }

    /// The answer of the task in `slot`, once it has one. The slot is then emptied.
    pub fn take_answer(slot: &mut Option<Self>) -> Option<T> {
        let thread = slot
            .as_mut()?
            .thread
            .take_if(|thread| thread.is_finished())?;
        *slot = None;
        Some(
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
