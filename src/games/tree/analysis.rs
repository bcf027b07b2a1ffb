//! A tree as alpha-beta searches it.

use super::structure::Id;
use super::{State, Tree};
use crate::model::ActionList;
use crate::search::alphabeta::AlphaBeta;
use crate::search::event::Role;
use crate::search::window::Pruning;
use crate::search::{GameTree, Observer};

pub(super) struct Analysis {
    pub score: f64,
    /// Where best play leads: a leaf, or a chance node.
    pub end: Id,
    pub leaves_read: u64,
    pub cutoffs: u64,
}

/// A move is the node that it leads to.
struct Branches<'a>(&'a Tree);

impl GameTree for Branches<'_> {
    type Node = State;
    type Move = Id;

    #[inline]
    fn leaf_value(&mut self, state: &State) -> Option<f64> {
        let structure = &self.0.structure;
        let node = &structure[state.node];
        node.is_leaf().then(|| structure.score(node))
    }

    #[inline]
    fn maximises(&self, state: &State) -> bool {
        self.0.layer(state.node) == Role::Max
    }

    #[inline]
    fn moves(&self, state: &State) -> ActionList<Id> {
        self.0.structure[state.node].children().collect()
    }

    #[inline]
    fn child(&mut self, _: &State, child: Id) -> State {
        State::at(child)
    }
}

impl Tree {
    /// Searches below `root`. Gives `None` once the budget runs out.
    pub(super) fn analyse(
        &self,
        root: State,
        pruning: Pruning,
        observer: &mut impl Observer<State, Id>,
    ) -> Option<Analysis> {
        let outcomes = |state: &State| {
            let is_chance = self.layer(state.node) == Role::Chance;
            is_chance.then(|| self.structure.outcomes(state.node).collect())
        };
        let mut search = AlphaBeta::with_pruning(pruning);
        // Asking at each node whether it is a chance node costs plain minimax a tenth of its time.
        let solution = if self.layers.contains(&Role::Chance) {
            search.search_with_chance(&mut Branches(self), &root, outcomes, observer)?
        } else {
            search.search(&mut Branches(self), &root, observer)?
        };
        Some(Analysis {
            score: solution.value,
            end: solution.line.last().copied().unwrap_or(root.node),
            leaves_read: search.leaves_read,
            cutoffs: search.cutoffs,
        })
    }
}

/// The leaves that alpha-beta reads in a complete tree when the best move always comes first (Knuth
/// and Moore, 1975). It holds only if the players alternate and a tie cuts.
pub(super) fn fewest_leaves(tree: &Tree, state: State, pruning: Pruning) -> Option<u64> {
    let alternates = tree
        .layers
        .windows(2)
        .all(|pair| pair[0] != Role::Chance && pair[1] == pair[0].opponent());
    let applies = alternates && pruning != Pruning::Strict;
    let branching = u64::from(tree.structure.branching().filter(|_| applies)?);
    let depth = u32::from(tree.structure[state.node].height);
    Some(branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1)
}
