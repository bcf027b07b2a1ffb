//! A loaded tree, and who chooses at each of its plies.

use super::State;
use super::structure::{Id, Structure};
use crate::search::event::Role;

/// A tree's nodes, and who chooses at them. Whoever chooses first is the first player.
pub struct Tree {
    pub(super) structure: Structure,
    /// Who chooses at each ply, the leaves' included. None is [`Role::Seek`].
    pub(super) layers: Vec<Role>,
    pub(super) first_player: Role,
    /// In a complete binary tree with no chance, the first node that is a leaf. Play then needs
    /// only arithmetic, since node n has the children 2n + 1 and 2n + 2.
    pub(super) first_binary_leaf: Option<Id>,
    /// The list of layers as it was given, unless MAX and MIN take turns from the root.
    pub(super) own_layers: Option<String>,
    /// The way in which the tree was written, in words.
    pub(super) form: &'static str,
    /// A note for each guess that was made in reading the text.
    pub(super) notes: Vec<String>,
}

impl Tree {
    /// The scores of the leaves that can still be reached, from the left. If any leaf has decimals,
    /// all count in units of the last decimal place: 2.5 and 3 are 25 and 30.
    pub fn leaves(&self, state: &State) -> &[i64] {
        let node = self.structure[state.node];
        &self.structure.scores.units[node.first_leaf as usize..][..node.leaf_count as usize]
    }

    /// Whether the side to move wants a high leaf.
    #[inline]
    pub fn maximises(&self, state: &State) -> bool {
        self.layer(state.node) == Role::Max
    }

    #[inline]
    pub(super) fn layer(&self, node: Id) -> Role {
        self.layers[usize::from(self.structure[node].ply)]
    }

    /// Gives the first choice to the maximiser or to the minimiser, and the other's plies with it.
    pub(crate) fn set_max_first(&mut self, max_first: bool) {
        if max_first != (self.first_player == Role::Max) {
            self.first_player = self.first_player.opponent();
            for layer in &mut self.layers {
                *layer = layer.opponent();
            }
        }
    }
}
