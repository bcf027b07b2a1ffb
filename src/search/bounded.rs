//! IDA* on a graph with cycles and with any costs. With unit costs and no estimate it is iterative
//! deepening.
//!
//! Unlike [`idastar`](super::idastar), it keeps a transposition table (Reinefeld and Marsland, 1994).
//! Without one it would try every path across an open room, of which there are exponentially many.

use std::hash::Hash;
use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Observer;
use super::event::{Edge, Reason, Role, SearchEvent};
use super::idastar::Branch;
use super::window::Bound;

/// A state on the current path.
struct Frame<Successors> {
    /// Its index in the table.
    index: usize,
    cost: f64,
    untried: Successors,
}

/// The cheapest path by which a state has been expanded, and the last round that did so.
struct Entry {
    cost: f64,
    parent: Option<usize>,
    round: u32,
}

/// The transposition table: every state that has been expanded, from the start on.
pub(crate) struct Table<State>(IndexMap<State, Entry, FxBuildHasher>);

impl<State: Clone> Table<State> {
    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.0.keys()
    }

    /// The states from the start to the one at this index of [`Table::states`].
    pub fn path_to(&self, end: usize) -> Vec<State> {
        let entry = |index| self.0.get_index(index);
        let line = std::iter::successors(entry(end), |(_, child)| entry(child.parent?));
        let mut path = Vec::from_iter(line.map(|(state, _)| state.clone()));
        path.reverse();
        path
    }
}

/// Whether `a` is greater than `b` by more than the rounding errors of a long sum.
fn exceeds(a: f64, b: f64) -> bool {
    a - b > 1e-10 * b.abs()
}

/// Searches from `start` until it expands a goal, or the budget runs out. Each expansion spends a
/// state of the budget.
///
/// `successors` gives each action with the next state and the step's cost, which is positive.
pub(crate) fn bounded_search<State, Action, S>(
    start: State,
    successors: impl FnMut(&State) -> S,
    estimate: impl FnMut(&State) -> f64,
    is_goal: impl FnMut(&State) -> bool,
    observer: &mut impl Observer<State, Branch<Action>>,
) -> Table<State>
where
    State: Clone + Eq + Hash,
    S: Iterator<Item = (Action, State, f64)>,
{
    let mut search = BoundedSearch {
        successors,
        estimate,
        is_goal,
        observer,
        path: Vec::new(),
        table: IndexMap::default(),
        round: 0,
        bound: 0.0,
        next_bound: None,
    };
    search
        .observer
        .observe(SearchEvent::Choose(Role::Seek, None));
    search.next_bound = Some((search.estimate)(&start));
    while let Some(bound) = search.next_bound.take() {
        search.round += 1;
        search.bound = bound;
        if search.one_round(&start).is_break() {
            break;
        }
    }
    Table(search.table)
}

struct BoundedSearch<'a, State, S, Successors, Estimate, IsGoal, O> {
    successors: Successors,
    estimate: Estimate,
    is_goal: IsGoal,
    observer: &'a mut O,
    /// An explicit stack, since a path may have a million steps.
    path: Vec<Frame<S>>,
    table: IndexMap<State, Entry, FxBuildHasher>,
    round: u32,
    bound: f64,
    /// The least f seen past the bound.
    next_bound: Option<f64>,
}

impl<State, Action, S, Successors, Estimate, IsGoal, O>
    BoundedSearch<'_, State, S, Successors, Estimate, IsGoal, O>
where
    State: Clone + Eq + Hash,
    S: Iterator<Item = (Action, State, f64)>,
    Successors: FnMut(&State) -> S,
    Estimate: FnMut(&State) -> f64,
    IsGoal: FnMut(&State) -> bool,
    O: Observer<State, Branch<Action>>,
{
    /// Breaks at a goal, or when the budget runs out.
    fn one_round(&mut self, start: &State) -> ControlFlow<()> {
        let bound = self.bound.round() as u32;
        let edge = Edge::new(start, Branch::Round { bound }, start);
        self.observer.observe(SearchEvent::Enter(edge));
        self.observer.observe(SearchEvent::Threshold(self.bound));
        self.visit(start.clone(), 0.0)?;
        while let Some(frame) = self.path.last_mut() {
            let Some((action, next, length)) = frame.untried.next() else {
                self.path.pop();
                self.report_leave();
                continue;
            };
            let cost = frame.cost + length;
            let (state, _) = self
                .table
                .get_index(frame.index)
                .expect("it has been expanded");
            let edge = Edge::new(state, Branch::Move(action), &next);
            // Every round follows the cheapest known path to a state, so no other need be.
            let is_dominated = |entry: &Entry| match entry.round == self.round {
                true => !exceeds(entry.cost, cost),
                false => exceeds(cost, entry.cost),
            };
            if self.table.get(&next).is_some_and(is_dominated) {
                self.observer
                    .observe(SearchEvent::Refuse(edge, Reason::NoCheaper));
            } else {
                self.observer.observe(SearchEvent::Enter(edge));
                self.visit(next, cost)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Expands a state that has just been entered, unless it is over the bound.
    fn visit(&mut self, state: State, cost: f64) -> ControlFlow<()> {
        let h = (self.estimate)(&state);
        self.observer.observe(SearchEvent::Estimate { g: cost, h });
        let f = cost + h;
        if exceeds(f, self.bound) {
            self.next_bound = Some(self.next_bound.map_or(f, |least| least.min(f)));
            self.observer.observe(SearchEvent::Stop(Reason::OverBound));
            self.report_leave();
            return ControlFlow::Continue(());
        }
        if !self.observer.budget().spend() {
            return ControlFlow::Break(());
        }
        self.observer.observe(SearchEvent::Count(1));
        let entry = Entry {
            cost,
            parent: self.path.last().map(|frame| frame.index),
            round: self.round,
        };
        let (index, _) = self.table.insert_full(state.clone(), entry);
        if (self.is_goal)(&state) {
            self.observer.observe(SearchEvent::Stop(Reason::Goal));
            return ControlFlow::Break(());
        }
        self.observer.observe(SearchEvent::Choose(Role::Seek, None));
        let untried = (self.successors)(&state);
        self.path.push(Frame {
            index,
            cost,
            untried,
        });
        ControlFlow::Continue(())
    }

    fn report_leave(&mut self) {
        self.observer
            .observe(SearchEvent::Leave(None, Bound::Exact));
    }
}
