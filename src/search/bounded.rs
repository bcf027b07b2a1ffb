//! IDA* on a graph with cycles and with any costs. With unit costs and no estimate it is iterative
//! deepening.
//!
//! Unlike [`idastar`](super::idastar), it keeps a transposition table (Reinefeld and Marsland, 1994).
//! Without one it would try every path across an open room, of which there are exponentially many.

use std::hash::Hash;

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
    mut successors: impl FnMut(&State) -> S,
    mut estimate: impl FnMut(&State) -> f64,
    mut is_goal: impl FnMut(&State) -> bool,
    observer: &mut impl Observer<State, Branch<Action>>,
) -> Table<State>
where
    State: Clone + Eq + Hash,
    S: Iterator<Item = (Action, State, f64)>,
{
    let mut table = Table(IndexMap::default());
    // An explicit stack, since a path may have a million steps.
    let mut path: Vec<Frame<S>> = Vec::new();
    let mut round = 0;
    observer.observe(SearchEvent::Choose(Role::Seek, None));
    // The least f seen past the bound.
    let mut next_bound = Some(estimate(&start));

    while let Some(bound) = next_bound.take() {
        round += 1;
        let branch = Branch::Round {
            bound: bound.round() as u32,
        };
        observer.observe(SearchEvent::Enter(Edge::new(&start, branch, &start)));
        observer.observe(SearchEvent::Threshold(bound));

        let mut entered = Some((start.clone(), 0.0));
        while let Some((state, cost)) = entered {
            let h = estimate(&state);
            observer.observe(SearchEvent::Estimate { g: cost, h });
            let f = cost + h;
            if exceeds(f, bound) {
                next_bound = Some(next_bound.map_or(f, |least| least.min(f)));
                observer.observe(SearchEvent::Stop(Reason::OverBound));
                observer.observe(SearchEvent::Leave(None, Bound::Exact));
            } else if observer.budget().spend() {
                observer.observe(SearchEvent::Count(1));
                let parent = path.last().map(|frame| frame.index);
                let entry = Entry {
                    cost,
                    parent,
                    round,
                };
                let (index, _) = table.0.insert_full(state.clone(), entry);
                if is_goal(&state) {
                    observer.observe(SearchEvent::Stop(Reason::Goal));
                    return table;
                }
                observer.observe(SearchEvent::Choose(Role::Seek, None));
                let untried = successors(&state);
                path.push(Frame {
                    index,
                    cost,
                    untried,
                });
            } else {
                return table;
            }
            entered = enter_next(&mut path, &table, round, observer);
        }
    }
    table
}

/// Backtracks along `path` to the next successor that is worth trying, and gives it with its cost.
/// Gives `None` when the round is over.
#[inline]
fn enter_next<State: Eq + Hash, Action>(
    path: &mut Vec<Frame<impl Iterator<Item = (Action, State, f64)>>>,
    Table(table): &Table<State>,
    round: u32,
    observer: &mut impl Observer<State, Branch<Action>>,
) -> Option<(State, f64)> {
    loop {
        let frame = path.last_mut()?;
        let Some((action, next, length)) = frame.untried.next() else {
            path.pop();
            observer.observe(SearchEvent::Leave(None, Bound::Exact));
            continue;
        };
        let cost = frame.cost + length;
        let (state, _) = table.get_index(frame.index).expect("it has been expanded");
        let edge = Edge::new(state, Branch::Move(action), &next);
        // Every round follows the cheapest known path to a state, so no other need be.
        let is_dominated = |entry: &Entry| match entry.round == round {
            true => !exceeds(entry.cost, cost),
            false => exceeds(cost, entry.cost),
        };
        if table.get(&next).is_some_and(is_dominated) {
            observer.observe(SearchEvent::Refuse(edge, Reason::NoCheaper));
        } else {
            observer.observe(SearchEvent::Enter(edge));
            return Some((next, cost));
        }
    }
}
