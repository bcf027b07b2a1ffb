//! What every search tells its observer, and the observer that compiles to nothing.

use serde::{Deserialize, Serialize};

use super::window::{Bound, Window};

/// A step from a state to one of its successors.
pub(crate) struct Edge<'a, State, Action> {
    pub from: &'a State,
    pub action: Action,
    /// A start has no parent and a branch that is cut is never played, so there it is `from` again.
    pub to: &'a State,
}

/// Something that a search did. `E` says which successor it concerns.
pub(crate) enum Event<E> {
    // A search with a frontier numbers its nodes from 0, in the order that it first reaches them.
    /// A successor of the node being expanded enters the frontier, or takes the place of a dearer
    /// way to the same node. The least `rank` comes out first.
    Open {
        edge: E,
        number: usize,
        costs: Costs,
        rank: [i64; 3],
    },
    /// This node comes out of the frontier, which counts as a state.
    Expand(usize),

    // A depth-first search begins in its root, and is always in one node.
    /// It goes down to a child.
    Enter(E),
    /// It has counted this many more states.
    Count(u64),
    /// It is about to look at the node's children. With alpha-beta it has a window.
    Choose(Role, Option<Window>),
    /// The node's cost so far and its estimate.
    Estimate { g: f64, h: f64 },
    /// How many simulations have come through the node.
    Visits(u32),
    /// It backs this value up, if it has one, and returns to the parent.
    Leave(Option<f64>, Bound),

    /// A successor of the present node is passed over.
    Refuse(E, Reason),
    /// The search goes no further from the present node.
    Stop(Reason),
}

/// What a node of a frontier has cost, what is estimated to remain, and the value that orders it.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    pub g: f64,
    pub h: f64,
    pub f: f64,
}

/// How a node's value comes from its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Max,
    Min,
    Chance,
    /// It has no value: the search only looks for a goal below it.
    Seek,
}

/// Why a search passed a successor over, or went no further from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reason {
    Goal,
    Lost,
    Proven,
    Expanded,
    InFrontier,
    Cut,
    OverBound,
    Circle,
    Valued,
    Learned,
    Visited,
    DeadEnd,
    Rock,
    UnderRock,
    Monster,
    Banned,
}

pub(crate) trait Observer<State, Action>: FnMut(Event<Edge<'_, State, Action>>) {}

impl<State, Action, F: FnMut(Event<Edge<'_, State, Action>>)> Observer<State, Action> for F {}

/// The observer of a search that nobody watches.
#[inline(always)]
pub(crate) fn unobserved<State, Action>(_: Event<Edge<'_, State, Action>>) {}

impl<'a, State, Action> Edge<'a, State, Action> {
    #[inline]
    pub fn new(from: &'a State, action: Action, to: &'a State) -> Self {
        Self { from, action, to }
    }
}

impl<E> Event<E> {
    /// The same event, with its successor described by `describe`.
    pub fn map<T>(self, describe: impl FnOnce(E) -> T) -> Event<T> {
        match self {
            Self::Open {
                edge,
                number,
                costs,
                rank,
            } => Event::Open {
                edge: describe(edge),
                number,
                costs,
                rank,
            },
            Self::Enter(edge) => Event::Enter(describe(edge)),
            Self::Refuse(edge, reason) => Event::Refuse(describe(edge), reason),
            Self::Expand(number) => Event::Expand(number),
            Self::Count(states) => Event::Count(states),
            Self::Visits(visits) => Event::Visits(visits),
            Self::Choose(role, window) => Event::Choose(role, window),
            Self::Estimate { g, h } => Event::Estimate { g, h },
            Self::Leave(value, bound) => Event::Leave(value, bound),
            Self::Stop(reason) => Event::Stop(reason),
        }
    }

    /// Leaving a node whose value is known exactly.
    #[inline]
    pub fn leave_with(value: f64) -> Self {
        Self::Leave(Some(value), Bound::Exact)
    }
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
            Self::Chance => "CHANCE",
            Self::Seek => "",
        }
    }
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::Goal => "the goal",
            Self::Lost => "the game is lost",
            Self::Proven => "its result is proven",
            Self::Expanded => "already expanded",
            Self::InFrontier => "already in the frontier",
            Self::Cut => "cut",
            Self::OverBound => "over the bound",
            Self::Circle => "it goes round in a circle",
            Self::Valued => "valued earlier in this search",
            Self::Learned => "learnt on an earlier visit",
            Self::Visited => "already visited",
            Self::DeadEnd => "a dead end",
            Self::Rock => "a rock",
            Self::UnderRock => "under a rock",
            Self::Monster => "a monster",
            Self::Banned => "given up as too dangerous",
        }
    }
}
