//! Alpha-beta on a tree that may have chance nodes.
//!
//! It is fail-soft, and of equal branches the first is the best. A chance node takes the mean of
//! its children's exact values, so alpha and beta begin anew below it.

use super::game::Layer;
use super::structure::{Id, ROOT};
use super::{State, Tree};
use crate::search::Budget;
use crate::search::event::{Edge, Event, Observer, Reason, Role};
use crate::search::window::{Pruning, Window};

pub(super) struct Analysis {
    pub score: f64,
    /// Where best play leads: a leaf, or a chance node.
    pub end: Id,
    pub leaves_read: u64,
    pub cutoffs: u64,
}

/// The observer is told a branch as the node that it leads to.
struct Search<'a, O> {
    tree: &'a Tree,
    pruning: Pruning,
    budget: &'a mut Budget,
    observe: &'a mut O,
    analysis: Analysis,
}

/// A node's value, and where best play from it leads.
type Best = (f64, Id);

impl<O: Observer<Id, Id>> Search<'_, O> {
    /// Gives `None` once the budget refuses.
    #[inline]
    fn value(&mut self, state: State, window: Window) -> Option<Best> {
        if !self.budget.spend() {
            return None;
        }
        (self.observe)(Event::Count(1));
        let structure = &self.tree.structure;
        let node = &structure[state.node];
        if !node.is_leaf() {
            return match self.tree.layer(state.node) {
                Layer::Chance => self.expectation(state.node),
                layer => self.choice(state, layer, window),
            };
        }
        self.analysis.leaves_read += 1;
        let score = structure.score(node);
        (self.observe)(Event::leave_with(score));
        Some((score, state.node))
    }

    #[inline]
    fn child_value(&mut self, node: Id, child: Id, window: Window) -> Option<Best> {
        (self.observe)(Event::Enter(Edge::new(&node, child, &child)));
        self.value(State::at(child), window)
    }

    fn choice(&mut self, state: State, layer: Layer, first_window: Window) -> Option<Best> {
        let node = state.node;
        let maximises = layer == Layer::Max;
        let mut children = self.tree.structure[node].children();
        children.start += state.passed();
        let earlier_cutoffs = self.analysis.cutoffs;
        let mut window = first_window;
        let mut best = if maximises {
            (f64::NEG_INFINITY, node)
        } else {
            (f64::INFINITY, node)
        };
        (self.observe)(Event::Choose(layer.role(), self.pruning.shown(window)));
        for child in children.clone() {
            let (value, end) = self.child_value(node, child, window)?;
            if (maximises && value > best.0) || (!maximises && value < best.0) {
                best = (value, end);
                window = window.after(maximises, value);
            }
            if child + 1 < children.end && self.pruning.cuts(window) {
                self.analysis.cutoffs += 1;
                for skipped in child + 1..children.end {
                    (self.observe)(Event::Refuse(Edge::new(&node, skipped, &node), Reason::Cut));
                }
                break;
            }
        }
        let has_cut = self.analysis.cutoffs > earlier_cutoffs;
        (self.observe)(Event::Leave(
            Some(best.0),
            self.pruning.bound(best.0, first_window, has_cut),
        ));
        Some(best)
    }

    fn expectation(&mut self, node: Id) -> Option<Best> {
        (self.observe)(Event::Choose(Role::Chance, None));
        let mut mean = 0.0;
        for (child, probability) in self.tree.structure.outcomes(node) {
            let (value, _) = self.child_value(node, child, Window::FULL)?;
            mean += probability * value;
        }
        let mean = settled(mean);
        (self.observe)(Event::leave_with(mean));
        Some((mean, node))
    }
}

/// A mean without its rounding errors, which would break ties.
fn settled(mean: f64) -> f64 {
    if mean.abs() < 1e4 {
        (mean * 1e11).round() / 1e11
    } else {
        mean
    }
}

impl Tree {
    /// Searches below `root`. Gives `None` once the budget refuses.
    pub(super) fn analyse(
        &self,
        root: State,
        pruning: Pruning,
        budget: &mut Budget,
        observe: &mut impl Observer<Id, Id>,
    ) -> Option<Analysis> {
        let analysis = Analysis {
            score: 0.0,
            end: ROOT,
            leaves_read: 0,
            cutoffs: 0,
        };
        let mut search = Search {
            tree: self,
            pruning,
            budget,
            observe,
            analysis,
        };
        let (score, end) = search.value(root, Window::FULL)?;
        Some(Analysis {
            score,
            end,
            ..search.analysis
        })
    }
}

/// The leaves that alpha-beta reads in a complete tree when the best move always comes first (Knuth
/// and Moore, 1975). It holds only if the players alternate and a tie cuts.
pub(super) fn fewest_leaves(tree: &Tree, state: State, pruning: Pruning) -> Option<u64> {
    let alternates = tree
        .layers
        .windows(2)
        .all(|pair| pair[0] != Layer::Chance && pair[1] == pair[0].opponent());
    let applies = alternates && pruning != Pruning::Strict && state.passed() == 0;
    let branching = u64::from(tree.structure.branching().filter(|_| applies)?);
    let depth = u32::from(tree.structure[state.node].height);
    Some(branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1)
}
