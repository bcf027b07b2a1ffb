//! The classic searches, among which the agents of the maze and of the graph choose.

use super::fixed_point;
use super::real_time::Learning;
use super::record::Order;

#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    BestFirst(Order),
    IterativeDeepening,
    IdaStar,
    Bidirectional,
    RealTime(Learning),
}

impl Algorithm {
    pub const NAMED: [(&str, Self); 10] = [
        ("bfs", Self::BestFirst(Order::Oldest)),
        ("dfs", Self::BestFirst(Order::Newest)),
        ("ucs", Self::BestFirst(Order::LeastG)),
        ("greedy", Self::BestFirst(Order::LeastH)),
        ("astar", Self::BestFirst(Order::LeastF)),
        ("iddfs", Self::IterativeDeepening),
        ("idastar", Self::IdaStar),
        ("bidirectional", Self::Bidirectional),
        ("rta", Self::RealTime(Learning::SecondBest)),
        ("lrta", Self::RealTime(Learning::Best)),
    ];
}

/// Which of several nodes of equal priority goes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// The first by name. Where nodes have no names, the oldest.
    Name,
    /// The least h, and then as [`Ties::Name`].
    Nearest,
    Oldest,
    Newest,
}

impl Order {
    /// A node's key in the frontier, from which the least is taken: its priority `f` and two
    /// tie-breaks. `age` numbers the pushes, and `by_name` is the key of [`Ties::Name`].
    #[inline]
    pub(crate) fn rank(self, ties: Ties, [f, h]: [f64; 2], age: i64, by_name: i64) -> [i64; 3] {
        match (self, ties) {
            (Self::Oldest, _) => [0, 0, age],
            (Self::Newest, _) => [0, 0, -age],
            (_, Ties::Name) => [fixed_point(f), 0, by_name],
            (_, Ties::Nearest) => [fixed_point(f), fixed_point(h), by_name],
            (_, Ties::Oldest) => [fixed_point(f), 0, age],
            (_, Ties::Newest) => [fixed_point(f), 0, -age],
        }
    }

    /// The key of a recorded node, which was the `number`th to be opened. The least goes first.
    pub(crate) fn key(self, number: i64, value: f64) -> i64 {
        match self {
            Self::Oldest => number,
            Self::Newest => -number,
            _ => fixed_point(value),
        }
    }

    /// How many of g, h and f the search uses, and so how many are shown.
    pub(crate) fn costs_shown(self) -> usize {
        match self {
            Self::Oldest | Self::Newest | Self::LeastG => 1,
            Self::LeastH => 2,
            Self::LeastF => 3,
        }
    }

    /// What the frontier is sorted by, unless that is the nodes' age. `weight` multiplies A*'s h.
    #[inline]
    pub(crate) fn priority(self, g: f64, h: f64, weight: f64) -> Option<f64> {
        match self {
            Self::Oldest | Self::Newest => None,
            Self::LeastG => Some(g),
            Self::LeastH => Some(h),
            Self::LeastF => Some(g + weight * h),
        }
    }

    /// Whether a new path to a node replaces the known one. Only A* that `reopens` returns to a
    /// closed node.
    #[inline]
    pub(crate) fn takes_new_path(self, is_cheaper: bool, is_closed: bool, reopens: bool) -> bool {
        match self {
            Self::Oldest => false,
            Self::Newest => !is_closed,
            Self::LeastF if reopens => is_cheaper,
            _ => !is_closed && is_cheaper,
        }
    }
}
