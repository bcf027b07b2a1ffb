//! What a search is given besides its problem: a budget to spend, and somewhere to report.

use super::Budget;
use super::event::{Edge, SearchEvent};

/// Something that has a [`Budget`]: the budget itself, or an [`Observer`].
pub trait Budgeted {
    /// The budget in which the search counts its states.
    fn budget(&mut self) -> &mut Budget;

    /// Makes one of several searches of the same problem, as iterative deepening does. Only the last
    /// that gives a result is recorded.
    fn attempt<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        search(self)
    }

    /// Runs `work` with the limit lowered by `reserve`, which is then left for what follows.
    fn holding_back<T>(&mut self, reserve: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.budget().lower_limit(reserve);
        let result = work(self);
        self.budget().raise_limit(held);
        result
    }

    /// Runs a small search to its end and counts its states, even past the limit.
    ///
    /// # Panics
    /// If `search` gives `None`, which should mean only that the budget ran out.
    fn overdrawing<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> T {
        let limited = std::mem::replace(self.budget(), Budget::unlimited());
        let result = self.attempt(search).expect("only a budget stops a search");
        let unlimited = std::mem::replace(self.budget(), limited);
        self.budget().charge(unlimited.spent());
        result
    }
}

/// Counts a search's states and receives its events.
///
/// A plain [`Budget`] is an observer that ignores every event, at no cost.
/// [`Recorder::observer`](super::record::Recorder::observer) gives one that records them.
pub trait Observer<State, Action>: Budgeted {
    /// Whether events are wanted. If not, a search can run on the plain budget, which is faster.
    fn is_observing(&self) -> bool;

    /// Receives what the search has just done.
    fn observe(&mut self, event: SearchEvent<Edge<'_, State, Action>>);
}

impl Budgeted for Budget {
    #[inline(always)]
    fn budget(&mut self) -> &mut Budget {
        self
    }
}

impl<State, Action> Observer<State, Action> for Budget {
    #[inline(always)]
    fn is_observing(&self) -> bool {
        false
    }

    #[inline(always)]
    fn observe(&mut self, _: SearchEvent<Edge<'_, State, Action>>) {}
}

/// So that a borrowed budget can be passed as `&mut budget`, just as an owned one is.
impl Budgeted for &mut Budget {
    #[inline(always)]
    fn budget(&mut self) -> &mut Budget {
        self
    }
}

impl<State, Action> Observer<State, Action> for &mut Budget {
    #[inline(always)]
    fn is_observing(&self) -> bool {
        false
    }

    #[inline(always)]
    fn observe(&mut self, _: SearchEvent<Edge<'_, State, Action>>) {}
}
