//! Best-first graph search: the one loop behind A*, breadth-first, depth-first, uniform-cost and
//! greedy search. They differ only in their [`Frontier`], and all test for the goal on expansion.

use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::Observer;
use super::event::{Costs, Edge, Reason, SearchEvent};

/// What a search knows of a state that it has reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit<Cost = u32, Estimate = u32> {
    /// The cost of the best known path to it: g.
    pub cost: Cost,
    /// The estimate of the cost from it to a goal: h.
    pub estimate: Estimate,
    pub is_closed: bool,
    parent: u32,
}

/// The open nodes, by their numbers in the [`NodeStore`].
pub(crate) trait Frontier {
    type Cost: Copy + Default;
    type Estimate: Copy;

    /// Adds a node, and gives its g, h and f and its rank for the observer.
    fn push(&mut self, number: usize, visit: &VisitOf<Self>) -> (Costs, [i64; 3]);

    /// Takes the node that is expanded next.
    fn pop(&mut self) -> Option<usize>;

    /// Whether a new path of this `cost` replaces the one by which a state was reached.
    fn prefers(&self, cost: Self::Cost, visit: &VisitOf<Self>) -> bool;
}

pub(crate) type VisitOf<F> = Visit<<F as Frontier>::Cost, <F as Frontier>::Estimate>;

/// The states reached, numbered from 0 in that order. A hash map works for any state, and a grid
/// can use an array, which is faster.
pub(crate) trait NodeStore<State, V> {
    /// The number of `state`, and whether it is new. If so, it is added with what `visit` gives.
    fn find_or_add(&mut self, state: State, visit: impl FnOnce(&State) -> V) -> (usize, bool);

    fn node(&self, number: usize) -> (&State, &V);

    fn visit_mut(&mut self, number: usize) -> &mut V;
}

/// Searches from `starts` until a goal is expanded, and gives that node's number. Each expansion
/// spends a state of the budget.
///
/// `successors` is given a state and the cost of the path to it. It gives each action, with the
/// next state and the cost of the path to that. A start is reported with the default action.
pub(crate) fn search<State, Action, F, S>(
    starts: impl IntoIterator<Item = State>,
    nodes: &mut impl NodeStore<State, VisitOf<F>>,
    frontier: F,
    successors: impl FnMut(&State, F::Cost) -> S,
    estimate: impl FnMut(&State) -> F::Estimate,
    is_goal: impl FnMut(&State) -> bool,
    observer: &mut impl Observer<State, Action>,
) -> Option<usize>
where
    Action: Default,
    F: Frontier,
    S: IntoIterator<Item = (Action, State, F::Cost)>,
{
    // The loop is compiled twice, so that it has no reporting code when nobody watches.
    let problem = (successors, estimate, is_goal);
    if observer.is_observing() {
        expand_all(starts, nodes, frontier, problem, observer)
    } else {
        expand_all(starts, nodes, frontier, problem, observer.budget())
    }
}

fn expand_all<State, Action, F, S>(
    starts: impl IntoIterator<Item = State>,
    nodes: &mut impl NodeStore<State, VisitOf<F>>,
    mut frontier: F,
    (mut successors, mut estimate, mut is_goal): (
        impl FnMut(&State, F::Cost) -> S,
        impl FnMut(&State) -> F::Estimate,
        impl FnMut(&State) -> bool,
    ),
    observer: &mut impl Observer<State, Action>,
) -> Option<usize>
where
    Action: Default,
    F: Frontier,
    S: IntoIterator<Item = (Action, State, F::Cost)>,
{
    let mut reach = |state: &State, cost, parent: usize| Visit {
        cost,
        estimate: estimate(state),
        is_closed: false,
        parent: parent as u32,
    };
    for (number, start) in starts.into_iter().enumerate() {
        // A start is its own parent.
        nodes.find_or_add(start, |start| reach(start, F::Cost::default(), number));
        let (start, visit) = nodes.node(number);
        let (costs, rank) = frontier.push(number, visit);
        observer.observe(SearchEvent::Open {
            edge: Edge::new(start, Action::default(), start),
            number,
            costs,
            rank,
        });
    }
    loop {
        let parent = frontier.pop()?;
        let visit = nodes.visit_mut(parent);
        // A node is queued again for each better path to it, and the best came out first.
        if visit.is_closed {
            continue;
        }
        if !observer.budget().spend() {
            observer.observe(SearchEvent::Stop(Reason::OutOfBudget));
            return None;
        }
        visit.is_closed = true;
        observer.observe(SearchEvent::Expand(parent));
        let (state, visit) = nodes.node(parent);
        if is_goal(state) {
            observer.observe(SearchEvent::Stop(Reason::Goal));
            return Some(parent);
        }
        for (action, next, cost) in successors(state, visit.cost) {
            let (number, is_new) = nodes.find_or_add(next, |next| reach(next, cost, parent));
            let visit = nodes.visit_mut(number);
            let is_opened = is_new || frontier.prefers(cost, visit);
            if is_opened {
                (visit.cost, visit.parent, visit.is_closed) = (cost, parent as u32, false);
            }
            let opened = is_opened.then(|| frontier.push(number, visit));
            if observer.is_observing() {
                let (next, visit) = nodes.node(number);
                let edge = Edge::new(nodes.node(parent).0, action, next);
                observer.observe(match opened {
                    Some((costs, rank)) => SearchEvent::Open {
                        edge,
                        number,
                        costs,
                        rank,
                    },
                    None if visit.is_closed => SearchEvent::Refuse(edge, Reason::Expanded),
                    None => SearchEvent::Refuse(edge, Reason::InFrontier),
                });
            }
        }
    }
}

/// The states from a start to the node with the number `end`.
pub(crate) fn path_to<State: Clone, Cost, Estimate>(
    nodes: &impl NodeStore<State, Visit<Cost, Estimate>>,
    end: usize,
) -> Vec<State> {
    let parent = |&number: &usize| {
        Some(nodes.node(number).1.parent as usize).filter(|&parent| parent != number)
    };
    let numbers = std::iter::successors(Some(end), parent);
    let mut path = Vec::from_iter(numbers.map(|number| nodes.node(number).0.clone()));
    path.reverse();
    path
}

impl<State: Eq + Hash, V> NodeStore<State, V> for IndexMap<State, V, FxBuildHasher> {
    #[inline(always)]
    fn find_or_add(&mut self, state: State, visit: impl FnOnce(&State) -> V) -> (usize, bool) {
        match self.entry(state) {
            Entry::Occupied(entry) => (entry.index(), false),
            Entry::Vacant(entry) => {
                let (number, visit) = (entry.index(), visit(entry.key()));
                entry.insert(visit);
                (number, true)
            }
        }
    }

    #[inline(always)]
    fn node(&self, number: usize) -> (&State, &V) {
        self.get_index(number).expect("the node has been added")
    }

    #[inline(always)]
    fn visit_mut(&mut self, number: usize) -> &mut V {
        &mut self[number]
    }
}

/// A finished or interrupted search of a graph.
#[derive(Debug)]
pub struct Search<N, Estimate = u32> {
    nodes: IndexMap<N, Visit<u32, Estimate>, FxBuildHasher>,
    goal: Option<usize>,
}

impl<N: Clone + Eq + Hash, Estimate: Copy + PartialOrd> Search<N, Estimate> {
    /// Searches with the states in a hash map. `successors` gives each with its step's cost.
    pub(super) fn new<S: IntoIterator<Item = (N, u32)>>(
        start: N,
        frontier: impl Frontier<Cost = u32, Estimate = Estimate>,
        mut successors: impl FnMut(&N) -> S,
        estimate: impl FnMut(&N) -> Estimate,
        is_goal: impl FnMut(&N) -> bool,
        observer: &mut impl Observer<N, ()>,
    ) -> Self {
        let paths = |state: &N, cost: u32| {
            let steps = successors(state).into_iter();
            steps.map(move |(next, step)| ((), next, cost.saturating_add(step)))
        };
        // Most searches are small, and would spend much of their time in growing the table.
        let mut nodes = IndexMap::with_capacity_and_hasher(256, FxBuildHasher);
        let goal = search(
            [start],
            &mut nodes,
            frontier,
            paths,
            estimate,
            is_goal,
            observer,
        );
        Self { nodes, goal }
    }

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
        let rank = |index: usize| (self.nodes[index].estimate, self.nodes[index].cost);
        let nearer = |best, index| {
            if rank(index) < rank(best) {
                index
            } else {
                best
            }
        };
        let nearest = || (0..self.nodes.len()).reduce(nearer);
        self.path_to(self.goal.or_else(nearest).unwrap_or(0))
    }

    /// Every node reached, in order. Those that are not closed are the open ones.
    pub(crate) fn visits(&self) -> impl Iterator<Item = (&N, &Visit<u32, Estimate>)> {
        self.nodes.iter()
    }

    /// The path to the node at this index in [`Search::visits`].
    pub(crate) fn path_to(&self, end: usize) -> Vec<N> {
        path_to(&self.nodes, end)
    }
}

impl Visit {
    pub(super) fn costs(&self) -> Costs {
        let (g, h) = (f64::from(self.cost), f64::from(self.estimate));
        Costs { g, h, f: g + h }
    }
}
