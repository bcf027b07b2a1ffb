//! IDA*: depth-first searches under a rising bound on g + h, in hardly any memory. Every move costs
//! 1.

use super::Observer;
use super::event::{Edge, Reason, Role, SearchEvent};
use super::record::{Label, Move};
use super::window::Bound;

/// The depth limit whatever the bound, so that a huge estimate cannot overflow the stack.
const MAX_DEPTH: u32 = 500;

/// A single mutable state, on which the search makes and unmakes moves.
pub trait Walk {
    /// A step from one state to the next.
    type Move: Copy;
    /// A list of moves, each with the estimate of the state that it leads to. A `Vec` will do, and
    /// a list that stays off the heap is faster.
    type Children: AsRef<[(Self::Move, u32)]>;

    /// The moves from here. Leaving out the one that would undo `last` saves much of the search.
    fn children(&mut self, last: Option<Self::Move>) -> Self::Children;

    /// Plays `step`, which is one of the children.
    fn play(&mut self, step: Self::Move);

    /// Takes back `step`, which was the last move played.
    fn undo(&mut self, step: Self::Move);

    /// Asked only where the estimate is 0, as it must be at a goal.
    fn is_goal(&self) -> bool;
}

/// A finished or interrupted search.
#[derive(Debug)]
#[non_exhaustive]
pub struct Search<M> {
    /// The moves to a goal, if one was reached.
    pub moves: Option<Vec<M>>,
    /// Each bound that was tried, with the nodes expanded under it.
    pub rounds: Vec<(u32, u64)>,
}

/// Searches from where `walk` stands, which has this `estimate`. It spends one state of the budget
/// for each node that it expands, and tries children in the order given.
///
/// The moves are the fewest if no estimate exceeds the true cost. Paths of over 500 moves are not
/// followed. No state is remembered, so in a space with cycles and no goal only the budget ends the
/// search.
///
/// ```
/// use mazemind::search::Budget;
/// use mazemind::search::idastar::{Walk, idastar};
///
/// /// A counter that must reach 0 by steps of -5 and 3.
/// struct Counter {
///     count: i32,
///     estimate: fn(i32) -> u32,
/// }
///
/// impl Walk for Counter {
///     type Move = i32;
///     type Children = [(i32, u32); 2];
///
///     fn children(&mut self, _: Option<i32>) -> Self::Children {
///         [-5, 3].map(|step| (step, (self.estimate)(self.count + step)))
///     }
///
///     fn play(&mut self, step: i32) {
///         self.count += step;
///     }
///
///     fn undo(&mut self, step: i32) {
///         self.count -= step;
///     }
///
///     fn is_goal(&self) -> bool {
///         self.count == 0
///     }
/// }
///
/// let search = |estimate: fn(i32) -> u32, budget: &mut Budget| {
///     idastar(Counter { count: 7, estimate }, estimate(7), budget)
/// };
/// let informed = search(|count| count.unsigned_abs().div_ceil(5), &mut Budget::new(1000));
/// assert_eq!(informed.moves, Some(vec![-5, -5, 3]));
///
/// // With no estimate, the bound rises by one until the shortest path fits.
/// let blind = search(|_| 0, &mut Budget::unlimited());
/// assert_eq!(blind.moves, Some(vec![-5, -5, 3]));
/// assert_eq!(blind.rounds, [(0, 1), (1, 3), (2, 7), (3, 4)]);
///
/// // A search that runs out of budget has no moves.
/// let budget = &mut Budget::new(5);
/// assert_eq!((search(|_| 0, budget).moves, budget.spent()), (None, 5));
/// ```
pub fn idastar<W: Walk>(
    walk: W,
    estimate: u32,
    observer: &mut impl Observer<(), Branch<W::Move>>,
) -> Search<W::Move> {
    if observer.is_observing() {
        search(walk, estimate, observer)
    } else {
        search(walk, estimate, observer.budget())
    }
}

/// An edge of IDA*'s tree, as its observer sees it. Record it in
/// [`Form::Rounds`](super::record::Form::Rounds).
#[derive(Clone, Copy, Debug)]
pub enum Branch<M> {
    /// The root has a child for each iteration.
    Round {
        /// The greatest f that this iteration expands.
        bound: u32,
    },
    /// Every other edge is a move.
    Move(M),
}

impl<M> Branch<M> {
    /// A round is labelled with its bound, and a move by `describe`.
    pub(crate) fn label(self, describe: impl FnOnce(M) -> Label) -> Label {
        match self {
            Self::Round { bound } => Label::new(Move::named(&bound.to_string())),
            Self::Move(step) => describe(step),
        }
    }
}

fn search<W: Walk>(
    walk: W,
    estimate: u32,
    observer: &mut impl Observer<(), Branch<W::Move>>,
) -> Search<W::Move> {
    observer.observe(SearchEvent::Choose(Role::Seek, None));
    let mut dfs = BoundedSearch {
        walk,
        observer,
        bound: estimate,
        next_bound: u32::MAX,
        reversed_path: Vec::new(),
    };
    let mut rounds = Vec::new();
    let mut moves = None;
    while dfs.bound < u32::MAX && !dfs.observer.budget().is_exhausted() {
        let before = dfs.observer.budget().spent();
        dfs.report_enter(Branch::Round { bound: dfs.bound }, 0, estimate);
        let is_found = dfs.descend(0, estimate, None);
        rounds.push((dfs.bound, dfs.observer.budget().spent() - before));
        if is_found {
            moves = Some(dfs.reversed_path.into_iter().rev().collect());
            break;
        }
        dfs.report_leave();
        dfs.bound = dfs.next_bound;
        dfs.next_bound = u32::MAX;
    }
    Search { moves, rounds }
}

struct BoundedSearch<'a, W: Walk, O> {
    walk: W,
    observer: &'a mut O,
    bound: u32,
    /// The least g + h seen past the bound.
    next_bound: u32,
    /// The solution, from its last move to its first.
    reversed_path: Vec<W::Move>,
}

impl<W: Walk, O: Observer<(), Branch<W::Move>>> BoundedSearch<'_, W, O> {
    #[inline(always)]
    fn report_enter(&mut self, branch: Branch<W::Move>, cost: u32, estimate: u32) {
        self.observer
            .observe(SearchEvent::Enter(Edge::new(&(), branch, &())));
        self.observer.observe(SearchEvent::Estimate {
            g: cost.into(),
            h: estimate.into(),
        });
    }

    #[inline(always)]
    fn report_leave(&mut self) {
        self.observer
            .observe(SearchEvent::Leave(None, Bound::Exact));
    }

    /// Whether a goal lies within the bound.
    fn descend(&mut self, cost: u32, estimate: u32, last: Option<W::Move>) -> bool {
        if estimate == 0 && self.walk.is_goal() {
            self.observer.observe(SearchEvent::Stop(Reason::Goal));
            return true;
        }
        if cost == MAX_DEPTH || !self.observer.budget().spend() {
            return false;
        }
        self.observer.observe(SearchEvent::Count(1));
        self.observer.observe(SearchEvent::Choose(Role::Seek, None));
        for &(step, estimate) in self.walk.children(last).as_ref() {
            self.report_enter(Branch::Move(step), cost + 1, estimate);
            let total = estimate.saturating_add(cost + 1);
            if total > self.bound {
                self.next_bound = self.next_bound.min(total);
                self.observer.observe(SearchEvent::Stop(Reason::OverBound));
                self.report_leave();
                continue;
            }
            self.walk.play(step);
            if self.descend(cost + 1, estimate, Some(step)) {
                self.reversed_path.push(step);
                return true;
            }
            self.walk.undo(step);
            self.report_leave();
        }
        false
    }
}
