//! Breadth-first and depth-first graph search, which give the same kind of result as A*.

use std::collections::VecDeque;
use std::hash::Hash;

use super::Observer;
use super::best_first::{Frontier, Search, Visit};
use super::event::Costs;
use super::record::Order;

/// Finds a path of the fewest steps from `start` to a goal, spending one state of the budget for each
/// node that it closes. Of equal paths it finds the one that takes the earlier successors.
///
/// ```
/// use mazemind::search::{Budget, blind::breadth_first};
///
/// let ring = |&node: &u32| [(node + 4) % 5, (node + 1) % 5];
/// let search = breadth_first(0, ring, |&node| node == 4, &mut Budget::unlimited());
/// assert_eq!(search.path(), Some(vec![0, 4]));
/// ```
pub fn breadth_first<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    start: N,
    successors: impl FnMut(&N) -> S,
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    search(Order::Oldest, start, successors, is_goal, observer)
}

/// Finds some path from `start` to a goal, spending one state of the budget for each node that it
/// closes. It follows the last successor first, and closes no node twice. In an endless graph it
/// may pass the goal by, and then only the budget ends it.
///
/// ```
/// use mazemind::search::{Budget, blind::depth_first};
///
/// let ring = |&node: &u32| [(node + 4) % 5, (node + 1) % 5];
/// let search = depth_first(0, ring, |&node| node == 4, &mut Budget::unlimited());
/// assert_eq!(search.path(), Some(vec![0, 1, 2, 3, 4]));
/// ```
pub fn depth_first<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    start: N,
    successors: impl FnMut(&N) -> S,
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    search(Order::Newest, start, successors, is_goal, observer)
}

/// Every step costs 1 and every estimate is 0.
fn search<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    order: Order,
    start: N,
    mut successors: impl FnMut(&N) -> S,
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    let frontier = Queue {
        order,
        open: VecDeque::new(),
        pushes: 0,
    };
    let steps = |node: &N| successors(node).into_iter().map(|next| (next, 1));
    Search::new(start, frontier, steps, |_| 0, is_goal, observer)
}

/// First in, first out; or as a stack, last in, first out.
struct Queue {
    order: Order,
    open: VecDeque<usize>,
    pushes: i64,
}

impl Frontier for Queue {
    type Cost = u32;
    type Estimate = u32;

    #[inline]
    fn push(&mut self, number: usize, visit: &Visit) -> (Costs, [i64; 3]) {
        self.open.push_back(number);
        let rank = if self.order == Order::Newest {
            -self.pushes
        } else {
            self.pushes
        };
        self.pushes += 1;
        (visit.costs(), [rank, 0, 0])
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        match self.order {
            Order::Newest => self.open.pop_back(),
            _ => self.open.pop_front(),
        }
    }

    #[inline]
    fn prefers(&self, cost: u32, visit: &Visit) -> bool {
        self.order
            .takes_new_path(cost < visit.cost, visit.is_closed, false)
    }
}
