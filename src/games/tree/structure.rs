//! A tree's nodes and leaves, before it is known who chooses where.

use std::ops::{Index, Range};

use itertools::Itertools;

use crate::model::text::rounded;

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

/// Scores as whole numbers of their last decimal place.
#[derive(Debug)]
pub(super) struct Scores {
    pub units: Vec<i64>,
    /// The units in 1: a power of ten.
    pub scale: f64,
}

#[derive(Debug)]
pub(super) struct Structure {
    pub nodes: Vec<TreeNode>,
    /// From the left.
    pub scores: Scores,
    /// By node, the probability written on the branch to it. It is empty for a plain list.
    pub probabilities: Vec<Option<f64>>,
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
        }
    }

    /// Whether it was made by [`Structure::complete`], with two branches a node.
    pub fn is_binary_list(&self) -> bool {
        self.probabilities.is_empty() && self[ROOT].branches == 2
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

    /// The branch to `node`, as a letter and in words. Of more than three, branches have numbers.
    pub fn branch_name(&self, node: Id) -> (String, String) {
        let parent = self[self[node].parent];
        let number = node - parent.first_child + 1;
        let (letter, word) = match (number, parent.branches) {
            (1, 1..=3) => ("L", "left"),
            (2, 3) => ("M", "middle"),
            (_, 2 | 3) => ("R", "right"),
            (..=9, _) => return (number.to_string(), format!("branch {number}")),
            _ => return (format!("({number})"), format!("branch {number}")),
        };
        (letter.to_owned(), word.to_owned())
    }

    /// The letters of the branches from the root to `node`.
    pub fn path(&self, node: Id) -> String {
        let line = self.line_to(node).into_iter();
        line.map(|node| self.branch_name(node).0).collect()
    }

    /// The nodes under `top`, ply by ply and each ply from the left.
    pub fn plies(&self, top: Id) -> impl Iterator<Item = Vec<Id>> {
        std::iter::successors(Some(vec![top]), |ply| {
            let below = ply.iter().flat_map(|&node| self[node].children());
            Some(below.collect_vec()).filter(|below| !below.is_empty())
        })
    }
}
