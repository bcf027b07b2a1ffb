//! Breadth-first and depth-first graph search, which leave the same record as A*.

use std::collections::VecDeque;
use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;

use super::Budget;
use super::astar::{Search, Visit};

/// Which open node is closed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// The oldest, which finds the fewest steps.
    BreadthFirst,
    /// The newest, which is the last successor of the node just closed.
    DepthFirst,
}

/// Finds a path of the fewest steps from `start` to a goal, spending one state of `budget` for each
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
    budget: &mut Budget,
) -> Search<N> {
    search(Order::BreadthFirst, start, successors, is_goal, budget)
}

/// Finds some path from `start` to a goal, spending one state of `budget` for each node that it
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
    budget: &mut Budget,
) -> Search<N> {
    search(Order::DepthFirst, start, successors, is_goal, budget)
}

/// Every step costs 1 and every estimate is 0.
fn search<N: Clone + Eq + Hash, S: IntoIterator<Item = N>>(
    order: Order,
    start: N,
    mut successors: impl FnMut(&N) -> S,
    mut is_goal: impl FnMut(&N) -> bool,
    budget: &mut Budget,
) -> Search<N> {
    let first = Visit {
        cost: 0,
        estimate: 0,
        opened_at: 0,
        closed_at: None,
        parent: 0,
    };
    let mut search = Search {
        nodes: IndexMap::from_iter([(start, first)]),
        goal: None,
    };
    let mut open = VecDeque::from([0]);
    let mut closed = 0;
    let take_next = match order {
        Order::BreadthFirst => VecDeque::pop_front,
        Order::DepthFirst => VecDeque::pop_back,
    };
    while let Some(parent) = take_next(&mut open) {
        let (node, visit) = search
            .nodes
            .get_index_mut(parent)
            .expect("only reached nodes are queued");
        if visit.closed_at.is_some() {
            continue;
        }
        if !budget.spend() {
            break;
        }
        visit.closed_at = Some(closed);
        closed += 1;
        if is_goal(node) {
            search.goal = Some(parent);
            break;
        }
        let reached = Visit {
            cost: visit.cost + 1,
            opened_at: closed,
            parent: parent as u32,
            ..first
        };
        for next in successors(node) {
            match search.nodes.entry(next) {
                Entry::Vacant(entry) => {
                    open.push_back(entry.index());
                    entry.insert(reached);
                }
                // Going depth first, the latest way to an open node is the one that is followed.
                Entry::Occupied(mut entry)
                    if order == Order::DepthFirst && entry.get().closed_at.is_none() =>
                {
                    open.push_back(entry.index());
                    *entry.get_mut() = Visit {
                        opened_at: entry.get().opened_at,
                        ..reached
                    };
                }
                Entry::Occupied(_) => {}
            }
        }
    }
    search
}
