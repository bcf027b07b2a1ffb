//! Weighted A*, whose estimates may be any numbers, as those of a typed formula are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::best_first::{Frontier, Search, Visit};
use super::event::Costs;
use super::record::Order;
use super::{Observer, fixed_point};

/// Like [`astar`](super::astar::astar), but the least g + `weight` * h goes first.
pub(crate) fn weighted_astar<N: Clone + Eq + Hash, S: IntoIterator<Item = (N, u32)>>(
    start: N,
    successors: impl FnMut(&N) -> S,
    (weight, estimate): (f64, impl FnMut(&N) -> f64),
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N, f64> {
    let frontier = LeastWeightedF {
        weight,
        heap: BinaryHeap::new(),
    };
    Search::new(start, frontier, successors, estimate, is_goal, observer)
}

/// Only reopening keeps A* optimal under an inconsistent heuristic. A search with a greater weight
/// has given that up for speed.
pub(crate) fn reopens(weight: f64) -> bool {
    weight <= 1.0
}

/// A priority queue by f, then h, then the node's number.
struct LeastWeightedF {
    weight: f64,
    heap: BinaryHeap<Reverse<(i64, i64, u32)>>,
}

impl Frontier for LeastWeightedF {
    type Cost = u32;
    type Estimate = f64;

    #[inline]
    fn push(&mut self, number: usize, visit: &Visit<u32, f64>) -> (Costs, [i64; 3]) {
        let (g, h) = (f64::from(visit.cost), visit.estimate);
        let f = g + self.weight * h;
        let (priority, nearness) = (fixed_point(f), fixed_point(h));
        self.heap.push(Reverse((priority, nearness, number as u32)));
        (Costs { g, h, f }, [priority, nearness, number as i64])
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.heap.pop().map(|Reverse((.., number))| number as usize)
    }

    #[inline]
    fn prefers(&self, cost: u32, visit: &Visit<u32, f64>) -> bool {
        Order::LeastF.takes_new_path(cost < visit.cost, visit.is_closed, reopens(self.weight))
    }
}
