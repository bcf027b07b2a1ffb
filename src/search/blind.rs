//! Breadth-first and depth-first graph search, which give the same kind of result as A*.

use std::collections::VecDeque;
use std::hash::Hash;

use indexmap::map::Entry;

use super::Observer;
use super::graph::{Search, Visit};

/// Which open node is closed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// The oldest, which finds the fewest steps.
    BreadthFirst,
    /// The newest, which is the last successor of the node just closed.
    DepthFirst,
}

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
    search(Order::BreadthFirst, start, successors, is_goal, observer)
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
    search(Order::DepthFirst, start, successors, is_goal, observer)
}

fn search<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    order: Order,
    start: N,
    successors: impl FnMut(&N) -> S,
    is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    if observer.is_observing() {
        expand_all(order, start, successors, is_goal, observer)
    } else {
        expand_all(order, start, successors, is_goal, observer.budget())
    }
}

/// Every step costs 1 and every estimate is 0.
fn expand_all<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    order: Order,
    start: N,
    mut successors: impl FnMut(&N) -> S,
    mut is_goal: impl FnMut(&N) -> bool,
    observer: &mut impl Observer<N, ()>,
) -> Search<N> {
    let mut search = Search::from_start(start, 0);
    let mut open = VecDeque::from([0]);
    let mut rank = 0;
    search.tell_opened(0, [rank, 0, 0], observer);
    let take_next = match order {
        Order::BreadthFirst => VecDeque::pop_front,
        Order::DepthFirst => VecDeque::pop_back,
    };
    while let Some((parent, node, cost)) =
        search.close_next(|| take_next(&mut open), &mut is_goal, observer)
    {
        let reached = Visit {
            cost: cost + 1,
            estimate: 0,
            is_closed: false,
            parent: parent as u32,
        };
        for next in successors(node) {
            let entry = search.nodes.entry(next);
            let index = entry.index();
            let is_wanted = match &entry {
                Entry::Vacant(_) => true,
                // Going depth first, the latest way to an open node is the one that is followed.
                Entry::Occupied(entry) => order == Order::DepthFirst && !entry.get().is_closed,
            };
            if !is_wanted {
                search.tell_refused(parent, index, observer);
                continue;
            }
            entry.insert_entry(reached);
            open.push_back(index);
            rank += if order == Order::BreadthFirst { 1 } else { -1 };
            search.tell_opened(index, [rank, 0, 0], observer);
        }
    }
    search
}
