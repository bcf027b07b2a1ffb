//! The frontier of the best-first searches, with the choices on which textbooks differ.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::options::{GoalTest, Options};
use crate::games::graph::Graph;
use crate::search::best_first::{Frontier, Visit};
use crate::search::event::Costs;
use crate::search::fixed_point;
use crate::search::record::Order;

/// A tree search could otherwise fill the memory long before its budget of expansions ends.
const MOST_PUSHES: i64 = 2_000_000;

/// What is estimated of a node. It holds the node itself, since ties and the goal test need that.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub node: usize,
    pub h: f64,
}

pub(super) struct OpenNodes<'a> {
    graph: &'a Graph,
    order: Order,
    options: &'a Options<'a>,
    /// Each entry's rank, the search's number for its node, and which push made it.
    heap: BinaryHeap<Reverse<([i64; 3], usize, i64)>>,
    /// By the search's number, the latest push. An earlier entry has been replaced.
    latest: Vec<i64>,
    pushes: i64,
    is_over: bool,
}

impl<'a> OpenNodes<'a> {
    pub fn new(graph: &'a Graph, order: Order, options: &'a Options<'a>) -> Self {
        Self {
            graph,
            order,
            options,
            heap: BinaryHeap::new(),
            latest: Vec::new(),
            pushes: 0,
            is_over: false,
        }
    }
}

impl Frontier for OpenNodes<'_> {
    type Cost = f64;
    type Estimate = Estimate;

    fn push(&mut self, number: usize, visit: &Visit<f64, Estimate>) -> (Costs, [i64; 3]) {
        let (g, Estimate { node, h }) = (visit.cost, visit.estimate);
        self.pushes += 1;
        let is_found = self.options.goal_test == GoalTest::Generation && self.graph.is_goal(node);
        self.is_over |= is_found || self.pushes > MOST_PUSHES;

        let f = self.order.priority(g, h, self.options.weight).unwrap_or(g);
        // Nodes are numbered in the order of their names. A tree search may hold one node twice.
        let name_then_age = node as i64 * 2 * MOST_PUSHES + self.pushes;
        let rank = self
            .order
            .rank(self.options.ties, [f, h], self.pushes, name_then_age);
        self.latest.resize(self.latest.len().max(number + 1), 0);
        self.latest[number] = self.pushes;
        self.heap.push(Reverse((rank, number, self.pushes)));
        (Costs { g, h, f }, rank)
    }

    fn pop(&mut self) -> Option<usize> {
        while !self.is_over {
            let Reverse((_, number, push)) = self.heap.pop()?;
            if push == self.latest[number] {
                return Some(number);
            }
        }
        None
    }

    fn prefers(&self, cost: f64, visit: &Visit<f64, Estimate>) -> bool {
        let is_cheaper = fixed_point(cost) < fixed_point(visit.cost);
        self.order
            .takes_new_path(is_cheaper, visit.is_closed, self.options.reopen)
    }
}
