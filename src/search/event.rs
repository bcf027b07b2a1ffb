//! What a search tells its [`Observer`](super::Observer).

use serde::{Deserialize, Serialize};

use super::window::{Bound, Window};

/// A step from a state to one of its successors.
#[non_exhaustive]
pub struct Edge<'a, State, Action> {
    /// The parent.
    pub from: &'a State,
    /// The action, or `()` in a search that knows only states.
    pub action: Action,
    /// The successor. It is `from` again for the start, and for a branch that is cut unplayed.
    pub to: &'a State,
}

/// Something that a search did. `E` says which successor it concerns.
///
/// A search with a frontier opens its start, and then expands one open node after another. A
/// depth-first search begins in its root, and enters and leaves one child after another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SearchEvent<E> {
    /// A node enters the frontier, or replaces a costlier path to the same state.
    Open {
        /// The step from the node being expanded.
        edge: E,
        /// States are numbered from 0, in the order that the search first reaches them.
        number: usize,
        /// The node's g, h and f.
        costs: Costs,
        /// Its priority and two tie-breaks. The least comes out first.
        rank: [i64; 3],
    },
    /// The node with this number comes out of the frontier, which counts as a state.
    Expand(usize),

    /// A depth-first search goes down to a child.
    Enter(E),
    /// It has counted this many more states.
    Count(u64),
    /// It is about to look at the node's children. Alpha-beta gives its window.
    Choose(Role, Option<Window>),
    /// The g and h of the current node.
    Estimate {
        /// The cost so far.
        g: f64,
        /// The estimate of the rest.
        h: f64,
    },
    /// The greatest f that the round which it has just entered will expand.
    Threshold(f64),
    /// How many simulations have passed through the node. It comes before the node's children.
    Visits(u32),
    /// It backs this value up, if it has one, and returns to the parent.
    Leave(Option<f64>, Bound),

    /// A successor of the current node is skipped. For a reason in your own words, use
    /// [`Recorder::refuse`](super::record::Recorder::refuse).
    Refuse(E, Reason),
    /// The search goes no further from the current node.
    Stop(Reason),
}

/// The g, h and f of a node in a frontier.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// The cost of the path to it.
    pub g: f64,
    /// The estimate of the cost from it to a goal.
    pub h: f64,
    /// The value by which the frontier is ordered.
    pub f: f64,
}

/// How a node's value comes from its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// It is the greatest.
    Max,
    /// It is the least.
    Min,
    /// It is the mean.
    Chance,
    /// It has no value: the search only looks for a goal below it.
    Seek,
}

/// Why a search skipped a successor, or went no further from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// It is a goal.
    Goal,
    /// The game is lost there.
    Lost,
    /// Its result is proven.
    Proven,
    /// Its state has been expanded already.
    Expanded,
    /// Its state is in the frontier already.
    InFrontier,
    /// Alpha-beta cuts it.
    Cut,
    /// Its f is over IDA*'s bound.
    OverBound,
    /// Its state is among its own ancestors.
    Cycle,
    /// Its value is in this search's transposition table.
    Valued,
    /// Its value was learnt in an earlier decision.
    Learned,
    /// The agent has been there.
    Visited,
    /// The agent has been to all of its children.
    DeadEnd,
    /// Another path to its state costs no more.
    NoCheaper,
    /// The budget runs out after it.
    OutOfBudget,
}

impl<'a, State, Action> Edge<'a, State, Action> {
    /// The step from `from` by `action` to `to`.
    #[inline]
    pub fn new(from: &'a State, action: Action, to: &'a State) -> Self {
        Self { from, action, to }
    }
}

impl<E> SearchEvent<E> {
    /// The same event, with its successor described by `describe`.
    pub(super) fn map<T>(self, describe: impl FnOnce(E) -> T) -> SearchEvent<T> {
        match self {
            Self::Open {
                edge,
                number,
                costs,
                rank,
            } => SearchEvent::Open {
                edge: describe(edge),
                number,
                costs,
                rank,
            },
            Self::Enter(edge) => SearchEvent::Enter(describe(edge)),
            Self::Refuse(edge, reason) => SearchEvent::Refuse(describe(edge), reason),
            Self::Expand(number) => SearchEvent::Expand(number),
            Self::Count(states) => SearchEvent::Count(states),
            Self::Threshold(bound) => SearchEvent::Threshold(bound),
            Self::Visits(visits) => SearchEvent::Visits(visits),
            Self::Choose(role, window) => SearchEvent::Choose(role, window),
            Self::Estimate { g, h } => SearchEvent::Estimate { g, h },
            Self::Leave(value, bound) => SearchEvent::Leave(value, bound),
            Self::Stop(reason) => SearchEvent::Stop(reason),
        }
    }

    /// Leaving a node whose value is known exactly.
    #[inline]
    pub fn leave_with(value: f64) -> Self {
        Self::Leave(Some(value), Bound::Exact)
    }
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
            Self::Chance => "CHANCE",
            Self::Seek => "",
        }
    }

    /// Swaps the maximiser and the minimiser.
    pub(crate) fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
            Self::Chance | Self::Seek => self,
        }
    }
}

impl Reason {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Goal => "the goal",
            Self::Lost => "the game is lost",
            Self::Proven => "its result is proven",
            Self::Expanded => "already expanded",
            Self::InFrontier => "already in the frontier",
            Self::Cut => "cut",
            Self::OverBound => "over the bound",
            Self::Cycle => "it goes round in a circle",
            Self::Valued => "valued earlier in this search",
            Self::Learned => "learnt on an earlier visit",
            Self::Visited => "already visited",
            Self::DeadEnd => "a dead end",
            Self::NoCheaper => "no cheaper than a known path",
            Self::OutOfBudget => "the budget runs out",
        }
    }
}
