//! A*: the cheapest path to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::Observer;
pub use super::best_first::Search;
use super::best_first::{Frontier, Visit};
use super::event::Costs;
use super::record::Order;

/// Searches from `start`, spending one state of the budget for each node that it closes.
///
/// The path is the cheapest if `estimate` never exceeds the true cost; a closed node is opened
/// again when a cheaper path to it is found. Of equal g + h, the least h goes first, then the first
/// reached.
///
/// `successors` gives each neighbour with the cost of the step to it. In an endless graph with no
/// goal, only the budget ends the search. With an estimate of 0 this is uniform-cost search.
///
/// ```
/// use mazemind::search::{Budget, astar::astar};
///
/// // From 1 to 10, where adding one costs 1 and doubling costs 2.
/// let successors = |&number: &u32| [(number + 1, 1), (number * 2, 2)];
/// let estimate = |&number: &u32| u32::from(number != 10);
/// let search = astar(1, successors, estimate, |&number| number == 10, &mut Budget::new(1000));
/// assert_eq!(search.cost(), Some(6));
/// assert!(search.path().is_some_and(|path| path.ends_with(&[5, 10])));
/// ```
pub fn astar<N: Clone + Eq + Hash, S: IntoIterator<Item = (N, u32)>>(
    start: N,
    successors: impl FnMut(&N) -> S,
    estimate: impl FnMut(&N) -> u32,
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    let frontier = LeastF(BinaryHeap::new());
    Search::new(start, frontier, successors, estimate, is_goal, observer)
}

/// A priority queue by f, then h, then the node's number.
struct LeastF(BinaryHeap<Reverse<(u32, u32, u32)>>);

impl Frontier for LeastF {
    type Cost = u32;
    type Estimate = u32;

    #[inline]
    fn push(&mut self, number: usize, visit: &Visit) -> (Costs, [i64; 3]) {
        let f = visit.cost.saturating_add(visit.estimate);
        let rank = (f, visit.estimate, number as u32);
        self.0.push(Reverse(rank));
        (visit.costs(), <[u32; 3]>::from(rank).map(i64::from))
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|Reverse((.., number))| number as usize)
    }

    #[inline]
    fn prefers(&self, cost: u32, visit: &Visit) -> bool {
        Order::LeastF.takes_new_path(cost < visit.cost, visit.is_closed, true)
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::dijkstra;

    use super::*;
    use crate::model::{Chance, Dice};
    use crate::search::Budget;

    #[test]
    fn costs_agree_with_the_pathfinding_crate_even_when_estimates_are_inconsistent() {
        const GOAL: u32 = 29;
        for seed in 0..300 {
            let dice = &mut Dice::new(seed);
            let edges: Vec<[(u32, u32); 3]> = (0..=GOAL)
                .map(|_| std::array::from_fn(|_| (dice.below(GOAL + 1), dice.below(9))))
                .collect();
            let successors = |node: &u32| edges[*node as usize];
            let truth =
                |from| dijkstra(&from, successors, |&node| node == GOAL).map(|found| found.1);
            let estimates: Vec<u32> = (0..=GOAL)
                .map(|node| dice.below(truth(node).unwrap_or(50) + 1))
                .collect();

            let estimate = |&node: &u32| estimates[node as usize];
            let is_goal = |&node: &u32| node == GOAL;
            let search = astar(0, successors, estimate, is_goal, &mut Budget::unlimited());
            assert_eq!(search.cost(), truth(0));
            let step = |pair: &[u32]| {
                let edges = successors(&pair[0]).into_iter();
                let to_next = edges.filter(|&(to, _)| to == pair[1]);
                to_next.map(|(_, cost)| cost).min()
            };
            let path_cost: Option<u32> = search
                .path()
                .and_then(|path| path.windows(2).map(step).sum());
            assert_eq!(truth(0), path_cost);
        }
    }

    #[test]
    fn a_search_that_runs_out_of_budget_has_a_best_path_and_open_nodes() {
        let successors = |&node: &i32| [(node - 1, 1), (node + 1, 1)];
        let estimate = |node: &i32| node.abs_diff(10);
        let is_goal = |&node: &i32| node == 10;
        let search = astar(0, successors, estimate, is_goal, &mut Budget::new(3));
        assert_eq!(search.path(), None);
        assert_eq!(search.best_path(), [0, 1, 2, 3]);
        let open = search.visits().filter(|(_, visit)| !visit.is_closed);
        assert_eq!(Vec::from_iter(open.map(|(&node, _)| node)), [-1, 3]);
    }
}
