//! The nodes that a graph search has reached, which A* and the blind searches keep alike.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Observer;
use super::event::{Costs, Edge, Reason, SearchEvent};

/// What a search knows of a node that it has reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    /// The cost of the best known path to it: g.
    pub cost: u32,
    /// The estimate of the cost from it to a goal: h.
    pub estimate: u32,
    pub is_closed: bool,
    pub(super) parent: u32,
}

/// A finished or interrupted search of a graph.
#[derive(Debug)]
pub struct Search<N> {
    /// In the order reached. The start is first, and is its own parent.
    pub(super) nodes: IndexMap<N, Visit, FxBuildHasher>,
    pub(super) goal: Option<usize>,
}

impl<N: Eq + Hash> Search<N> {
    pub(super) fn from_start(start: N, estimate: u32) -> Self {
        let visit = Visit {
            cost: 0,
            estimate,
            is_closed: false,
            parent: 0,
        };
        Self {
            nodes: IndexMap::from_iter([(start, visit)]),
            goal: None,
        }
    }

    /// Closes the first open node that `pop` gives, and gives its index, the node and its
    /// cost. Gives `None` once the search is over: at a goal, or with no node or budget left.
    #[inline(always)]
    pub(super) fn close_next(
        &mut self,
        pop: impl FnMut() -> Option<usize>,
        is_goal: &mut impl FnMut(&N) -> bool,
        observer: &mut impl Observer<N, ()>,
    ) -> Option<(usize, &N, u32)> {
        // A node is queued again for each better way to it, and the best comes out first.
        let index = std::iter::from_fn(pop).find(|&index| !self.nodes[index].is_closed)?;
        if !observer.budget().spend() {
            return None;
        }
        let (node, visit) = self.nodes.get_index_mut(index)?;
        visit.is_closed = true;
        observer.observe(SearchEvent::Expand(index));
        if is_goal(node) {
            observer.observe(SearchEvent::Stop(Reason::Goal));
            self.goal = Some(index);
            return None;
        }
        Some((index, node, visit.cost))
    }

    #[inline(always)]
    pub(super) fn tell_opened(
        &self,
        index: usize,
        rank: [i64; 3],
        observer: &mut impl Observer<N, ()>,
    ) {
        if let Some((node, visit)) = self.nodes.get_index(index)
            && let Some((parent, _)) = self.nodes.get_index(visit.parent as usize)
        {
            let g = f64::from(visit.cost);
            let h = f64::from(visit.estimate);
            observer.observe(SearchEvent::Open {
                edge: Edge::new(parent, (), node),
                number: index,
                costs: Costs { g, h, f: g + h },
                rank,
            });
        }
    }

    #[inline(always)]
    pub(super) fn tell_refused(
        &self,
        parent: usize,
        index: usize,
        observer: &mut impl Observer<N, ()>,
    ) {
        if let Some((node, visit)) = self.nodes.get_index(index)
            && let Some((parent, _)) = self.nodes.get_index(parent)
        {
            let reason = if visit.is_closed {
                Reason::Expanded
            } else {
                Reason::InFrontier
            };
            observer.observe(SearchEvent::Refuse(Edge::new(parent, (), node), reason));
        }
    }
}

impl<N: Clone> Search<N> {
    /// The nodes from the start to the goal, both included, if a goal was reached.
    pub fn path(&self) -> Option<Vec<N>> {
        self.goal.map(|goal| self.path_to(goal))
    }

    /// The cost of [`Search::path`].
    pub fn cost(&self) -> Option<u32> {
        self.goal.map(|goal| self.nodes[goal].cost)
    }

    /// The path to the goal, or else to the node with the least estimate: the best so far.
    pub fn best_path(&self) -> Vec<N> {
        let nearest = || {
            (0..self.nodes.len())
                .min_by_key(|&index| (self.nodes[index].estimate, self.nodes[index].cost))
        };
        self.path_to(self.goal.or_else(nearest).unwrap_or(0))
    }

    /// Every node reached, in order. Those that are not closed are the open ones.
    pub(crate) fn visits(&self) -> impl Iterator<Item = (&N, &Visit)> {
        self.nodes.iter()
    }

    /// The path to the node at this place in [`Search::visits`].
    pub(crate) fn path_to(&self, end: usize) -> Vec<N> {
        let mut path = Vec::new();
        let mut index = end;
        while let Some((node, visit)) = self.nodes.get_index(index) {
            path.push(node.clone());
            if index == 0 {
                break;
            }
            index = visit.parent as usize;
        }
        path.reverse();
        path
    }
}
