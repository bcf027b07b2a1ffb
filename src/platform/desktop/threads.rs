//! Threads for background work.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::Error;
use crate::search::budget::STACK;

static RUNNING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Starts `work` on a thread of its own, so that a decision never queues behind a long export.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let thread = std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(work)
        .map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
    let mut running = RUNNING.lock();
    running.retain(|thread| !thread.is_finished());
    running.push(thread);
    Ok(())
}

/// Gives cancelled work a moment to remove its temporary files before the process ends. An agent
/// that ignores its budget is not waited for.
pub fn wait_for_threads() {
    let deadline = Instant::now() + Duration::from_secs(3);
    while Instant::now() < deadline && !RUNNING.lock().iter().all(JoinHandle::is_finished) {
        std::thread::sleep(Duration::from_millis(10));
    }
}
