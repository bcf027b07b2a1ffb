//! Bidirectional search: best-first searches from the start and from the goals, with one frontier.
//!
//! They stop once both have expanded the same state. Under uniform cost, a cheapest path then goes
//! through a state that both have reached, which need not be that one.

use std::hash::Hash;
use std::ops::Add;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Observer;
use super::best_first::{self, Frontier, Visit};

/// The end of the path from which a node was reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Start,
    Goal,
}

/// The end from which `node` was reached, in words.
pub(crate) fn origin<State>(node: &(End, State)) -> String {
    match node.0 {
        End::Start => "from the start".to_owned(),
        End::Goal => "from the goal".to_owned(),
    }
}

pub(crate) struct Bidirectional<State, Cost, Estimate> {
    nodes: IndexMap<(End, State), Visit<Cost, Estimate>, FxBuildHasher>,
    pub expanded: FxHashSet<State>,
    /// Whether both halves expanded the same state before the budget ran out.
    pub is_finished: bool,
}

impl<State, Cost, Estimate> Bidirectional<State, Cost, Estimate>
where
    State: Copy + Eq + Hash,
    Cost: Copy + Add<Output = Cost> + PartialOrd,
{
    /// `successors` is as in [`best_first::search`]. From [`End::Goal`] it goes against the edges.
    pub fn search<Action: Default, S: IntoIterator<Item = (Action, (End, State), Cost)>>(
        (start, goals): (State, &[State]),
        frontier: impl Frontier<Cost = Cost, Estimate = Estimate>,
        successors: impl FnMut(&(End, State), Cost) -> S,
        estimate: impl FnMut(&(End, State)) -> Estimate,
        observer: &mut impl Observer<(End, State), Action>,
    ) -> Self {
        let (mut nodes, mut expanded) = (IndexMap::default(), FxHashSet::default());
        let goals = goals.iter().map(|&goal| (End::Goal, goal));
        let meeting = best_first::search(
            [(End::Start, start)].into_iter().chain(goals),
            &mut nodes,
            frontier,
            successors,
            estimate,
            |&(_, state)| !expanded.insert(state),
            observer,
        );
        Self {
            nodes,
            expanded,
            is_finished: meeting.is_some(),
        }
    }

    /// The states that were reached from the start, each with its node's number.
    pub fn forward_half(&self) -> impl Iterator<Item = (usize, State)> {
        let nodes = self.nodes.keys().enumerate();
        nodes.filter_map(|(number, &(end, state))| (end == End::Start).then_some((number, state)))
    }

    /// The path to the node with this `number`, from its own end.
    pub fn path_to(&self, number: usize) -> Vec<State> {
        let path = best_first::path_to(&self.nodes, number);
        path.into_iter().map(|(_, state)| state).collect()
    }

    /// The cheapest path that joins the two halves, if they have met.
    pub fn joined_path(&self) -> Option<Vec<State>> {
        let joins = self.forward_half().filter_map(|(forward, state)| {
            let (backward, _, rest) = self.nodes.get_full(&(End::Goal, state))?;
            Some((self.nodes[forward].cost + rest.cost, forward, backward))
        });
        let (_, forward, backward) =
            joins.reduce(|best, join| if join.0 < best.0 { join } else { best })?;
        let mut path = self.path_to(forward);
        path.extend(self.path_to(backward).into_iter().rev().skip(1));
        Some(path)
    }
}
