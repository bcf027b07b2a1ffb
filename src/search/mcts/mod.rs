//! Monte Carlo tree search: UCT for one player or two, with chance nodes and proven results.
//!
//! A simulation selects a path down the tree, expands its last node, plays a random rollout from
//! there, and backs the return up. Nodes hold no states: each simulation plays its path again.

mod describe;
mod roll;
mod rollout;
mod search;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use describe::describe;
pub(crate) use rollout::Policy;
pub(crate) use search::search;
pub(crate) use tree::{Id, MctsNode, MctsTree, ROOT};
