//! A loaded graph, its state and its actions.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::diagram::Diagram;
use super::picture::Picture;
use crate::model::text::round_to;

/// How many edges of a node have a letter at one time.
pub(super) const PAGE: usize = 35;

/// Named nodes and weighted edges, with a start and one or more goals. Nodes are numbered from 0 in
/// the order of their names.
pub struct Graph {
    pub(super) diagram: Diagram,
    pub(super) names: Arc<[String]>,
    successors: Vec<Vec<(usize, f64)>>,
    pub(super) predecessors: Vec<Vec<(usize, f64)>>,
    /// For each node, the fewest edges that lead to a goal, if any do.
    pub(super) edges_to_goal: Vec<Option<u32>>,
    pub(super) warnings: Vec<String>,
    /// Laying it out takes time, so that waits until someone looks.
    picture: OnceLock<Option<Picture>>,
}

/// Where the walker stands, and how it got there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) node: usize,
    /// Which 35 of the node's edges the letters stand for.
    pub(super) page: usize,
    /// The bits of an `f64`, which itself is neither `Eq` nor `Hash`.
    pub(super) cost_bits: u64,
    /// The nodes that it has left, the latest first. Copies of a state share this list.
    pub(super) trail: rpds::ListSync<usize>,
}

/// What the walker does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Takes the edge with this index on the present page.
    Take(u8),
    /// At a node with more than 35 edges, turns to the next 35, or back to the first. It is free.
    NextPage,
}

impl Graph {
    pub(super) fn new(diagram: Diagram, warnings: Vec<String>) -> Self {
        let mut successors = vec![Vec::new(); diagram.nodes.len()];
        let mut predecessors = successors.clone();
        for edge in &diagram.edges {
            for (from, to) in edge.directions() {
                successors[from].push((to, edge.weight));
                predecessors[to].push((from, edge.weight));
            }
        }
        for neighbours in successors.iter_mut().chain(&mut predecessors) {
            neighbours.sort_by_key(|&(node, _)| node);
        }
        Self {
            names: diagram.nodes.iter().map(|node| node.name.clone()).collect(),
            edges_to_goal: depths(&diagram.goals, &predecessors),
            diagram,
            successors,
            predecessors,
            warnings,
            picture: OnceLock::new(),
        }
    }

    /// The name of each node.
    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    /// The nodes that an edge leads to from `node`, in order, each with that edge's weight.
    pub fn successors(&self, node: usize) -> &[(usize, f64)] {
        &self.successors[node]
    }

    /// The estimate that the level gives for `node`, or else 0.
    pub fn estimate(&self, node: usize) -> f64 {
        self.diagram.nodes[node].estimate.unwrap_or(0.0)
    }

    /// Whether reaching `node` wins.
    pub fn is_goal(&self, node: usize) -> bool {
        self.edges_to_goal[node] == Some(0)
    }

    /// The action that takes the edge to `next`, or turns towards its page. It is `None` if there is
    /// no such edge.
    pub fn action_towards(&self, state: &State, next: usize) -> Option<Action> {
        let index = self.edge_index(state.node, next)?;
        Some(match index / PAGE == state.page {
            true => Action::taking(index),
            false => Action::NextPage,
        })
    }

    /// The place of `to` among the successors of `from`.
    pub(super) fn edge_index(&self, from: usize, to: usize) -> Option<usize> {
        let found = self.successors[from].binary_search_by_key(&to, |&(node, _)| node);
        found.ok()
    }

    /// The cost of a `path` whose nodes are joined by edges.
    pub(super) fn cost_of(&self, path: &[usize]) -> f64 {
        let weight = |&[from, to]: &[usize; 2]| {
            let index = self.edge_index(from, to).expect("a path follows edges");
            self.successors[from][index].1
        };
        without_rounding_error(path.array_windows().map(weight).sum())
    }

    /// The edges that have letters in `state`.
    pub(super) fn page(&self, state: &State) -> &[(usize, f64)] {
        let mut pages = self.successors[state.node].chunks(PAGE);
        pages.nth(state.page).unwrap_or_default()
    }

    /// It is `None` for a graph that is too large to draw.
    pub(super) fn picture(&self) -> Option<&Picture> {
        let picture = self.picture.get_or_init(|| Picture::new(&self.diagram));
        picture.as_ref()
    }
}

impl State {
    /// Where the walker stands.
    pub fn node(&self) -> usize {
        self.node
    }

    /// The nodes that it has stood on, from the start.
    pub fn path(&self) -> Vec<usize> {
        let mut path = Vec::from_iter([self.node].into_iter().chain(self.trail.iter().copied()));
        path.reverse();
        path
    }

    /// The cost of the edges so far.
    pub fn cost(&self) -> f64 {
        without_rounding_error(f64::from_bits(self.cost_bits))
    }
}

impl Action {
    /// Takes the edge with this index among all of a node's edges, once its page is open.
    pub(super) fn taking(index: usize) -> Self {
        Self::Take((index % PAGE) as u8)
    }
}

/// Keeps nine decimals, so that 0.1 + 0.2 is 0.3.
fn without_rounding_error(sum: f64) -> f64 {
    if sum < 1e6 { round_to(sum, 1e9) } else { sum }
}

/// Each node's depth in a breadth-first search from `roots`.
fn depths(roots: &[usize], neighbours: &[Vec<(usize, f64)>]) -> Vec<Option<u32>> {
    let mut depths = vec![None; neighbours.len()];
    let mut frontier = VecDeque::from_iter(roots.iter().map(|&root| (root, 0)));
    while let Some((node, depth)) = frontier.pop_front() {
        if depths[node].is_none() {
            depths[node] = Some(depth);
            frontier.extend(neighbours[node].iter().map(|&(next, _)| (next, depth + 1)));
        }
    }
    depths
}
