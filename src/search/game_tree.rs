//! A game tree, as the adversarial searches see it.

use super::Observer;
use super::event::{Edge, Role, SearchEvent};
use crate::model::ActionList;

/// A tree in which each node says who chooses, so that turns need not alternate.
///
/// Every line must end in a leaf, so a node carries the depth that is left where the game itself
/// does not end soon. [`AlphaBeta`](super::alphabeta::AlphaBeta) has an example.
pub trait GameTree {
    /// A state, with whatever the tree needs to know who chooses and where to stop.
    type Node;
    /// A choice at a node.
    type Move: Copy;

    /// The value, for the maximiser, of a node where the search stops: an ended game or the
    /// horizon. Any other node gives `None`.
    fn leaf_value(&mut self, node: &Self::Node) -> Option<f64>;

    /// Whether the maximiser chooses at `node`.
    fn maximises(&self, node: &Self::Node) -> bool;

    /// The moves in the order that they are tried, which settles ties. Only a leaf may have none.
    fn moves(&self, node: &Self::Node) -> ActionList<Self::Move>;

    /// The node that `chosen` leads to.
    fn child(&mut self, node: &Self::Node, chosen: Self::Move) -> Self::Node;
}

/// A node's value and its principal variation: the moves to the leaf that the value comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<Move> {
    /// The value for the maximiser.
    pub value: f64,
    /// The best move comes first. It is empty if the root is a leaf.
    pub line: Vec<Move>,
}

/// Calls `search` separately for each of the maximiser's `moves` at `root`. Each has a full window,
/// so all the values are exact and can be compared. Gives `None` as soon as a search does.
pub(crate) fn rate_moves<C: GameTree, O: Observer<C::Node, C::Move>>(
    tree: &mut C,
    root: &C::Node,
    moves: &[C::Move],
    observer: &mut O,
    mut search: impl FnMut(&mut C, &C::Node, &mut O) -> Option<Solution<C::Move>>,
) -> Option<Vec<Solution<C::Move>>> {
    observer.observe(SearchEvent::Choose(Role::Max, None));
    let mut solutions = Vec::new();
    let mut best = f64::NEG_INFINITY;
    for &chosen in moves {
        let child = tree.child(root, chosen);
        observer.observe(SearchEvent::Enter(Edge::new(root, chosen, &child)));
        let mut solution = search(tree, &child, observer)?;
        solution.line.insert(0, chosen);
        best = best.max(solution.value);
        solutions.push(solution);
    }
    observer.observe(SearchEvent::leave_with(best));
    Some(solutions)
}

/// The first of the solutions with the greatest value.
pub(crate) fn first_best<Move>(solutions: &[Solution<Move>]) -> &Solution<Move> {
    let best = solutions.iter().min_by(|a, b| b.value.total_cmp(&a.value));
    best.expect("a game that goes on has a move")
}

/// Whether the player to move prefers `value` to `best`.
#[inline]
pub(super) fn is_better(maximises: bool, value: f64, best: f64) -> bool {
    if maximises {
        value > best
    } else {
        value < best
    }
}

/// The principal variation (the best line) below each ply, last move first. The lists are reused,
/// to avoid allocating at each node.
pub(super) struct PrincipalVariations<Move>(Vec<Vec<Move>>);

impl<Move: Copy> PrincipalVariations<Move> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Begins a node at `ply`.
    #[inline]
    pub fn enter(&mut self, ply: usize) {
        match self.0.get_mut(ply) {
            Some(line) => line.clear(),
            None => self.0.push(Vec::new()),
        }
    }

    /// Makes `chosen`, followed by the line of the child just searched, the best line at `ply`.
    #[inline]
    pub fn adopt(&mut self, ply: usize, chosen: Move) {
        self.0.swap(ply, ply + 1);
        self.0[ply].push(chosen);
    }

    pub fn solution(&self, value: f64) -> Solution<Move> {
        Solution {
            value,
            line: self.0[0].iter().rev().copied().collect(),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A complete binary tree over its leaves. A node is its ply and its index in that ply.
    pub struct Binary<'a> {
        pub leaves: &'a [f64],
        /// Who chooses at each ply.
        pub maximisers: &'a [bool],
    }

    impl GameTree for Binary<'_> {
        type Node = (usize, usize);
        type Move = usize;

        fn leaf_value(&mut self, &(ply, index): &Self::Node) -> Option<f64> {
            (ply == self.maximisers.len()).then(|| self.leaves[index])
        }

        fn maximises(&self, &(ply, _): &Self::Node) -> bool {
            self.maximisers[ply]
        }

        fn moves(&self, _: &Self::Node) -> ActionList<usize> {
            (0..2).collect()
        }

        fn child(&mut self, &(ply, index): &Self::Node, side: usize) -> Self::Node {
            (ply + 1, 2 * index + side)
        }
    }
}
