//! How much a search may do. Budgets count states and never time, so that runs repeat exactly.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// The stack of a thread that searches. It is as large as a main thread's, since searches and
/// formulas recurse.
pub const STACK: usize = 8 << 20;

/// A handle that background work shares with whoever waits for it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<ProgressState>);

/// These share one allocation, so that cloning a handle does not touch the reference count of
/// `cancelled`, whose cache line other threads read.
#[derive(Debug, Default)]
struct ProgressState {
    done: AtomicU64,
    cancelled: Arc<AtomicBool>,
    listener: Option<fn(u64)>,
}

impl Progress {
    /// A handle that calls `listener` with each count, for a web worker, which shares no memory
    /// with the page.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn heard_by(listener: fn(u64)) -> Self {
        Self(Arc::new(ProgressState {
            listener: Some(listener),
            ..ProgressState::default()
        }))
    }

    /// A handle with a count of its own, for a part of the work. Cancelling either cancels both.
    pub(crate) fn part(&self) -> Self {
        Self(Arc::new(ProgressState {
            cancelled: self.0.cancelled.clone(),
            ..ProgressState::default()
        }))
    }

    /// Tells the work that its result is no longer wanted.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the result is no longer wanted. Long work asks this now and then.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// How much is done, in the work's own unit: states, frames or games.
    pub fn done(&self) -> u64 {
        self.0.done.load(Ordering::Relaxed)
    }

    /// Says how much is done so far.
    pub fn report(&self, done: u64) {
        self.0.done.store(done, Ordering::Relaxed);
        if let Some(listener) = self.0.listener {
            listener(done);
        }
    }
}

/// Counts the states that a search evaluates, and tells it when to stop.
///
/// ```
/// let mut budget = mazemind::search::Budget::new(2);
/// assert!(budget.spend() && budget.spend());
/// assert!(!budget.spend() && budget.is_exhausted());
/// ```
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    /// The count at which the limit and the cancel flag are next looked at.
    next_check: u64,
    exhausted: bool,
    progress: Progress,
}

impl Budget {
    const STATES_BETWEEN_CHECKS: u64 = 128;

    /// A budget of `limit` states.
    pub fn new(limit: u64) -> Self {
        Self::watched(limit, Progress::default())
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// A budget of `limit` states, which reports to `progress` and stops when that is cancelled.
    pub fn watched(limit: u64, progress: Progress) -> Self {
        Self {
            limit,
            spent: 0,
            next_check: 0,
            exhausted: false,
            progress,
        }
    }

    /// A separate budget for work that no decision depends on. It is cancelled along with this one.
    pub(crate) fn aside(&self, limit: u64) -> Self {
        Self::watched(limit, self.progress.part())
    }

    /// Counts one state. Gives `false`, counting nothing, once the budget is used up or the answer
    /// is no longer wanted; the search then returns its best so far.
    #[inline]
    #[must_use]
    pub fn spend(&mut self) -> bool {
        if self.spent >= self.next_check && !self.check_limit() {
            return false;
        }
        self.spent += 1;
        true
    }

    #[cold]
    fn check_limit(&mut self) -> bool {
        self.progress.report(self.spent);
        self.exhausted = self.spent >= self.limit || self.progress.is_cancelled();
        if !self.exhausted {
            self.next_check = self.limit.min(self.spent + Self::STATES_BETWEEN_CHECKS);
        }
        !self.exhausted
    }

    /// Counts states that are evaluated whatever is left, such as those of a fallback.
    pub fn charge(&mut self, states: u64) {
        self.spent += states;
    }

    /// Lowers the limit by `states`, or to zero, and gives how far it fell.
    pub(super) fn lower_limit(&mut self, states: u64) -> u64 {
        let states = states.min(self.limit);
        self.limit -= states;
        self.next_check = self.spent;
        states
    }

    pub(super) fn raise_limit(&mut self, states: u64) {
        self.limit += states;
        self.exhausted = false;
    }

    /// The states counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The states that may still be counted.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Whether [`Budget::spend`] has refused.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The progress handle, for long work that counts no states, such as building a table.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Whether the answer is no longer wanted. Long work that counts no states asks this.
    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_allows_exactly_its_limit() {
        let mut budget = Budget::new(1000);
        assert_eq!((0..2000).filter(|_| budget.spend()).count(), 1000);
        assert!(budget.is_exhausted());
    }

    #[test]
    fn a_listener_hears_the_whole_and_no_part() {
        static HEARD: AtomicU64 = AtomicU64::new(0);
        let progress = Progress::heard_by(|done| HEARD.store(done, Ordering::Relaxed));
        progress.report(7);
        progress.part().report(9);
        assert_eq!(HEARD.load(Ordering::Relaxed), 7);
    }

    #[test]
    fn cancelling_stops_an_unlimited_search_soon() {
        let progress = Progress::default();
        let mut budget = Budget::watched(u64::MAX, progress.clone());
        assert!(budget.spend());
        progress.cancel();
        assert!((0..2000).filter(|_| budget.spend()).count() <= 128);
    }
}
