//! A tree's nodes and leaves, before it is known who chooses where.

use std::ops::{Index, Range};
use std::sync::Arc;

use itertools::Itertools;

use super::action::{ACTIONS, Action};
use crate::model::letter_in;
use crate::model::text::{json_number, rounded};
use crate::search::event::Role;

/// A node's index in the list. Siblings are next to each other.
pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;

pub(crate) const MOST_BRANCHES: u32 = 100;
pub(super) const MOST_LEAVES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TreeNode {
    /// The root is its own parent.
    pub parent: Id,
    pub first_child: Id,
    /// The number of the leftmost leaf under it, and how many there are.
    pub first_leaf: u32,
    pub leaf_count: u32,
    pub branches: u16,
    /// The moves from the root to it, and from it to its farthest leaf.
    pub ply: u8,
    pub height: u8,
}

impl TreeNode {
    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.branches == 0
    }

    #[inline]
    pub fn children(&self) -> Range<Id> {
        self.first_child..self.first_child + u32::from(self.branches)
    }
}

/// Who chooses in a layer, by the name that users type.
pub(super) const LAYERS: [(&str, Role); 3] = [
    ("max", Role::Max),
    ("min", Role::Min),
    ("chance", Role::Chance),
];

/// Scores as whole numbers of their last decimal place.
#[derive(Debug)]
pub(super) struct Scores {
    pub units: Vec<i64>,
    /// The units in 1: a power of ten.
    pub scale: f64,
}

impl Scores {
    /// `units` divided by the scale, as JSON numbers.
    pub fn as_json(&self, units: &[i64]) -> Vec<serde_json::Value> {
        let score = |&units: &i64| json_number(units as f64 / self.scale);
        units.iter().map(score).collect()
    }
}

#[derive(Debug)]
pub(super) struct Structure {
    pub nodes: Vec<TreeNode>,
    /// From the left.
    pub scores: Scores,
    /// By node, the probability written on the branch to it. It is empty for a plain list.
    pub probabilities: Vec<Option<f64>>,
    /// By node, its name or an empty string. It is empty if no node has a name.
    pub names: Arc<[String]>,
}

impl Index<Id> for Structure {
    type Output = TreeNode;

    #[inline]
    fn index(&self, id: Id) -> &TreeNode {
        &self.nodes[id as usize]
    }
}

impl Structure {
    /// The complete tree over `scores`, whose number is a power of `branching`.
    pub fn complete(scores: Scores, branching: u32) -> Self {
        let leaves = scores.units.len() as u32;
        let depth = leaves.ilog(branching);
        let mut nodes = Vec::with_capacity(2 * scores.units.len());
        for ply in 0..=depth {
            let leaf_count = branching.pow(depth - ply);
            for place in 0..branching.pow(ply) {
                let id = nodes.len() as Id;
                let is_leaf = ply == depth;
                nodes.push(TreeNode {
                    parent: id.saturating_sub(1) / branching,
                    first_child: if is_leaf { ROOT } else { id * branching + 1 },
                    first_leaf: place * leaf_count,
                    leaf_count,
                    branches: if is_leaf { 0 } else { branching as u16 },
                    ply: ply as u8,
                    height: (depth - ply) as u8,
                });
            }
        }
        Self {
            nodes,
            scores,
            probabilities: Vec::new(),
            names: Arc::default(),
        }
    }

    /// Whether it was made by [`Structure::complete`].
    pub fn is_list(&self) -> bool {
        self.probabilities.is_empty()
    }

    pub fn is_binary_list(&self) -> bool {
        self.is_list() && self[ROOT].branches == 2
    }

    /// Whether it is a root with its leaves, which have no names or probabilities.
    pub fn is_one_row(&self) -> bool {
        let is_plain = self.names.is_empty() && self.probabilities.iter().all(Option::is_none);
        self.depth() == 1 && is_plain
    }

    pub fn depth(&self) -> u8 {
        self[ROOT].height
    }

    /// The branches of every inner node, if the tree is complete.
    pub fn branching(&self) -> Option<u32> {
        let branches = self[ROOT].branches;
        let is_regular = |node: &TreeNode| {
            node.branches == branches || (node.is_leaf() && node.ply == self.depth())
        };
        self.nodes.iter().all(is_regular).then_some(branches.into())
    }

    /// The score of a leaf.
    #[inline]
    pub fn score(&self, leaf: &TreeNode) -> f64 {
        self.scores.units[leaf.first_leaf as usize] as f64 / self.scores.scale
    }

    /// A value in writing. An expectation is cut to three decimals, or to the leaves' own.
    pub fn show(&self, value: f64) -> String {
        rounded(value, self.scores.scale.max(1000.0))
    }

    pub fn written_probability(&self, node: Id) -> Option<f64> {
        self.probabilities.get(node as usize).copied().flatten()
    }

    /// Each child of a chance node with its probability.
    pub fn outcomes(&self, node: Id) -> impl Iterator<Item = (Id, f64)> {
        let weight = |child| self.written_probability(child).unwrap_or(1.0);
        let total: f64 = self[node].children().map(weight).sum();
        self[node]
            .children()
            .map(move |child| (child, weight(child) / total))
    }

    /// The nodes from below the root down to `node`.
    pub fn line_to(&self, node: Id) -> Vec<Id> {
        let upwards = std::iter::successors(Some(node), |&node| Some(self[node].parent));
        let mut line = upwards.take_while(|&node| node != ROOT).collect_vec();
        line.reverse();
        line
    }

    pub fn name(&self, node: Id) -> Option<&str> {
        let name = self.names.get(node as usize)?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn most_branches(&self) -> u32 {
        let branches = self.nodes.iter().map(|node| node.branches.into());
        branches.max().unwrap_or(0)
    }

    /// The action that leads from its parent to `node`.
    pub fn action_to(&self, node: Id) -> Action {
        let parent = self[self[node].parent];
        Action::taking(node - parent.first_child, parent.branches)
    }

    /// The letter of the branch to `node`.
    pub fn branch_letter(&self, node: Id) -> char {
        letter_in(ACTIONS, self.action_to(node))
    }

    /// The branch to `node` in words, such as "left" or "to B".
    pub fn branch_words(&self, node: Id) -> String {
        match (self.name(node), self.action_to(node)) {
            (Some(name), _) => format!("to {name}"),
            (_, Action::Left) => "left".to_owned(),
            (_, Action::Right) => "right".to_owned(),
            (_, Action::Branch(number)) => format!("to branch {number}"),
        }
    }

    /// The letters of the branches from the root to `node`.
    pub fn path(&self, node: Id) -> String {
        let line = self.line_to(node).into_iter();
        line.map(|node| self.branch_letter(node)).collect()
    }

    pub fn name_or_path(&self, node: Id) -> String {
        match self.name(node) {
            Some(name) => name.to_owned(),
            None if node == ROOT => "the root".to_owned(),
            None => self.path(node),
        }
    }

    /// The nodes under `top`, ply by ply and each ply from the left.
    pub fn plies(&self, top: Id) -> impl Iterator<Item = Vec<Id>> {
        std::iter::successors(Some(vec![top]), |ply| {
            let below = ply.iter().flat_map(|&node| self[node].children());
            Some(below.collect_vec()).filter(|below| !below.is_empty())
        })
    }
}
