//! A*: the cheapest path to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use indexmap::map::Entry;

use super::Observer;
pub use super::graph::Search;
use super::graph::Visit;

/// Searches from `start`, spending one state of the budget for each node that it closes.
///
/// The path is the cheapest if `estimate` never exceeds the true cost; a closed node is opened
/// again when a cheaper way to it turns up. Of equal g + h, the least h goes first, then the first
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
    if observer.is_observing() {
        search(start, successors, estimate, is_goal, observer)
    } else {
        search(start, successors, estimate, is_goal, observer.budget())
    }
}

fn search<N: Clone + Eq + Hash, S: IntoIterator<Item = (N, u32)>>(
    start: N,
    mut successors: impl FnMut(&N) -> S,
    mut estimate: impl FnMut(&N) -> u32,
    mut is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    let first_estimate = estimate(&start);
    let mut search = Search::from_start(start, first_estimate);
    let mut open = BinaryHeap::new();
    let rank = search.nodes[0].rank(0);
    open.push(Reverse(rank));
    search.tell_opened(0, numbers(rank), observer);
    while let Some((parent, node, so_far)) =
        search.close_next(|| least(&mut open), &mut is_goal, observer)
    {
        for (next, step) in successors(node) {
            let cost = so_far.saturating_add(step);
            let entry = search.nodes.entry(next);
            let index = entry.index();
            let reached = |estimate| Visit {
                cost,
                estimate,
                is_closed: false,
                parent: parent as u32,
            };
            let visit = match entry {
                Entry::Vacant(entry) => {
                    let visit = reached(estimate(entry.key()));
                    entry.insert(visit);
                    visit
                }
                Entry::Occupied(mut entry) if cost < entry.get().cost => {
                    let visit = reached(entry.get().estimate);
                    entry.insert(visit);
                    visit
                }
                Entry::Occupied(_) => {
                    search.tell_refused(parent, index, observer);
                    continue;
                }
            };
            let rank = visit.rank(index);
            open.push(Reverse(rank));
            search.tell_opened(index, numbers(rank), observer);
        }
    }
    search
}

/// f, h and the order of reaching. The least comes out of the frontier first.
type Rank = (u32, u32, u32);

#[inline]
fn least(open: &mut BinaryHeap<Reverse<Rank>>) -> Option<usize> {
    let Reverse((_, _, index)) = open.pop()?;
    Some(index as usize)
}

fn numbers((f, h, index): Rank) -> [i64; 3] {
    [f, h, index].map(i64::from)
}

impl Visit {
    #[inline]
    fn rank(self, index: usize) -> Rank {
        (
            self.cost.saturating_add(self.estimate),
            self.estimate,
            index as u32,
        )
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

            let search = astar(
                0,
                successors,
                |&node| estimates[node as usize],
                |&node| node == GOAL,
                &mut Budget::unlimited(),
            );
            assert_eq!(search.cost(), truth(0));
            let step = |pair: &[u32]| {
                successors(&pair[0])
                    .iter()
                    .filter(|edge| edge.0 == pair[1])
                    .map(|edge| edge.1)
                    .min()
            };
            assert_eq!(
                search
                    .path()
                    .and_then(|path| path.windows(2).map(step).sum()),
                truth(0)
            );
        }
    }

    #[test]
    fn a_search_that_runs_out_of_budget_has_a_best_path_and_open_nodes() {
        let successors = |&node: &i32| [(node - 1, 1), (node + 1, 1)];
        let search = astar(
            0,
            successors,
            |node| node.abs_diff(10),
            |&node| node == 10,
            &mut Budget::new(3),
        );
        assert_eq!(
            (search.path(), search.best_path()),
            (None, vec![0, 1, 2, 3])
        );
        let open = search
            .visits()
            .filter(|(_, visit)| !visit.is_closed)
            .map(|(&node, _)| node);
        assert_eq!(open.collect::<Vec<_>>(), [-1, 3]);
    }
}
