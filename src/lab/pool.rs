//! Numbered jobs on several threads, with their results taken in order and in bounded memory.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::model::Error;
use crate::search::Progress;
use crate::search::budget::STACK;

/// How far the threads may run ahead of one slow job.
const MOST_WAITING: u64 = 512;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

struct Queue<T, F> {
    next: u64,
    waiting: BTreeMap<u64, T>,
    take: F,
    error: Option<Error>,
}

/// Does `work` for each number and gives the results to `take`, in order. An error from `take` or a
/// cancelled `progress` stops it, and no result of interrupted work is ever taken.
pub fn in_order<T: Send>(
    numbers: Range<u64>,
    jobs: usize,
    progress: &Progress,
    work: impl Fn(u64, &Progress) -> T + Sync,
    take: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let unclaimed = AtomicU64::new(numbers.start);
    let queue = Mutex::new(Queue {
        next: numbers.start,
        waiting: BTreeMap::new(),
        take,
        error: None,
    });
    let moved_on = Condvar::new();
    let worker = || {
        let own = progress.part();
        let claims = std::iter::repeat_with(|| unclaimed.fetch_add(1, Ordering::Relaxed));
        for number in claims.take_while(|number| *number < numbers.end) {
            let result = work(number, &own);
            let mut guard = queue.lock();
            if progress.is_cancelled() {
                return;
            }
            let queue = &mut *guard;
            queue.waiting.insert(number, result);
            let was_full = queue.waiting.len() as u64 >= MOST_WAITING;
            while let Some(result) = queue.waiting.remove(&queue.next) {
                queue.next += 1;
                if let Err(error) = (queue.take)(result) {
                    queue.error = Some(error);
                    progress.cancel();
                    return;
                }
            }
            if was_full {
                moved_on.notify_all();
            }
            while guard.waiting.len() as u64 >= MOST_WAITING && !progress.is_cancelled() {
                moved_on.wait_for(&mut guard, Duration::from_millis(50));
            }
        }
    };
    // A browser's worker can start no threads.
    if cfg!(target_arch = "wasm32") {
        worker();
    } else {
        on_threads(jobs, progress, worker)?;
    }
    queue.into_inner().error.map_or(Ok(()), Err)
}

fn on_threads(jobs: usize, progress: &Progress, worker: impl Fn() + Sync) -> Result<(), Error> {
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            let thread = std::thread::Builder::new().stack_size(STACK);
            if let Err(error) = thread.spawn_scoped(scope, &worker) {
                // The scope waits for the threads that did start.
                progress.cancel();
                let message = format!("cannot start {jobs} jobs: {error}; ask for fewer");
                return Err(Error::new(message));
            }
        }
        Ok(())
    })
}
