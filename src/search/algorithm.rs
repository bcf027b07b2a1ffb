//! The classic searches, among which the agents of the maze and of the graph choose.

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

impl Order {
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
