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
