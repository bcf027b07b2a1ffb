//! Alpha-beta on a tree, with a record of what it did.
//!
//! It is fail-soft, and of equal branches the first is the best. A chance node takes the mean of
//! its children's exact values, so alpha and beta begin anew below it.

use std::ops::Range;

use super::game::Layer;
use super::structure::{Id, ROOT, Structure};
use super::{State, Tree};
use crate::search::Budget;

/// When the rest of a node's branches are skipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pruning {
    Never,
    /// Once α ≥ β.
    Equal,
    /// Once α > β.
    Strict,
}

/// What the maximiser (`alpha`) and the minimiser (`beta`) are already sure of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub alpha: f64,
    pub beta: f64,
}

impl Window {
    const FULL: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };
}

impl Pruning {
    #[inline]
    fn cuts(self, alpha: f64, beta: f64) -> bool {
        match self {
            Self::Never => false,
            Self::Equal => alpha >= beta,
            Self::Strict => alpha > beta,
        }
    }
}

/// What a search has learnt of a node's value. A cut below the node may leave only a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    Exactly(f64),
    AtLeast(f64),
    AtMost(f64),
}

impl Finding {
    pub fn show(self, structure: &Structure) -> String {
        match self {
            Self::Exactly(value) => structure.show(value),
            Self::AtLeast(value) => format!("≥{}", structure.show(value)),
            Self::AtMost(value) => format!("≤{}", structure.show(value)),
        }
    }
}

/// What happens at a node.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Moment {
    Enter(Window),
    /// This child has returned, and others are yet to be searched or cut.
    Returned(Id, Finding, Window),
    /// These children are skipped.
    Cut(Range<Id>, Window),
    Leave(Finding, Window),
}

pub(super) struct Analysis {
    pub score: f64,
    /// Where best play leads: a leaf, or a chance node.
    pub end: Id,
    pub leaves_read: u64,
    pub cutoffs: u64,
    pub log: Vec<(Id, Moment)>,
}

struct Search<'a> {
    tree: &'a Tree,
    pruning: Pruning,
    logged_plies: u8,
    budget: &'a mut Budget,
    analysis: Analysis,
}

/// A node's value, and where best play from it leads.
type Best = (f64, Id);

impl Search<'_> {
    /// Gives `None` once the budget refuses.
    #[inline]
    fn value(&mut self, state: State, window: Window) -> Option<Best> {
        if !self.budget.spend() {
            return None;
        }
        let structure = &self.tree.structure;
        let node = &structure[state.node];
        if !node.is_leaf() {
            return match self.tree.layer(state.node) {
                Layer::Chance => self.expectation(state.node),
                layer => self.choice(state, layer == Layer::Max, window),
            };
        }
        self.analysis.leaves_read += 1;
        let score = structure.score(node);
        self.log(state.node, |_| {
            Moment::Leave(Finding::Exactly(score), window)
        });
        Some((score, state.node))
    }

    #[inline]
    fn log(&mut self, node: Id, moment: impl FnOnce(&Self) -> Moment) {
        if self.tree.structure[node].ply < self.logged_plies {
            self.analysis.log.push((node, moment(self)));
        }
    }

    fn choice(&mut self, state: State, maximises: bool, first_window: Window) -> Option<Best> {
        let node = state.node;
        let mut children = self.tree.structure[node].children();
        children.start += state.passed();
        let cutoffs_before = self.analysis.cutoffs;
        let mut window = first_window;
        let mut best = if maximises {
            (f64::NEG_INFINITY, node)
        } else {
            (f64::INFINITY, node)
        };
        self.log(node, |_| Moment::Enter(window));
        for child in children.clone() {
            let child_cutoffs = self.analysis.cutoffs;
            let child_window = window;
            let (value, end) = self.value(State::at(child), window)?;
            if maximises && value > best.0 {
                best = (value, end);
                window.alpha = window.alpha.max(value);
            } else if !maximises && value < best.0 {
                best = (value, end);
                window.beta = window.beta.min(value);
            }
            if child + 1 == children.end {
                break;
            }
            self.log(node, |search| {
                Moment::Returned(
                    child,
                    search.finding(value, child_window, child_cutoffs),
                    window,
                )
            });
            if self.pruning.cuts(window.alpha, window.beta) {
                self.analysis.cutoffs += 1;
                self.log(node, |_| Moment::Cut(child + 1..children.end, window));
                break;
            }
        }
        self.log(node, |search| {
            Moment::Leave(search.finding(best.0, first_window, cutoffs_before), window)
        });
        Some(best)
    }

    /// A value outside the `window` that it was searched with is only a bound, unless nothing has
    /// been cut since.
    fn finding(&self, value: f64, window: Window, cutoffs_before: u64) -> Finding {
        if self.analysis.cutoffs == cutoffs_before {
            Finding::Exactly(value)
        } else if self.pruning.cuts(window.alpha, value) {
            Finding::AtMost(value)
        } else if self.pruning.cuts(value, window.beta) {
            Finding::AtLeast(value)
        } else {
            Finding::Exactly(value)
        }
    }

    fn expectation(&mut self, node: Id) -> Option<Best> {
        self.log(node, |_| Moment::Enter(Window::FULL));
        let mut mean = 0.0;
        for (child, probability) in self.tree.structure.outcomes(node) {
            let (value, _) = self.value(State::at(child), Window::FULL)?;
            mean += probability * value;
        }
        let mean = settled(mean);
        self.log(node, |_| {
            Moment::Leave(Finding::Exactly(mean), Window::FULL)
        });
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
    /// Searches below `root`, logging the nodes of the first `logged_plies`. Gives `None` once the
    /// budget refuses.
    pub(super) fn analyse(
        &self,
        root: State,
        pruning: Pruning,
        logged_plies: u8,
        budget: &mut Budget,
    ) -> Option<Analysis> {
        let mut search = Search {
            tree: self,
            pruning,
            logged_plies,
            budget,
            analysis: Analysis {
                score: 0.0,
                end: ROOT,
                leaves_read: 0,
                cutoffs: 0,
                log: Vec::new(),
            },
        };
        let (score, end) = search.value(root, Window::FULL)?;
        Some(Analysis {
            score,
            end,
            ..search.analysis
        })
    }
}

impl Analysis {
    /// What the search had learnt of each logged node when it left it.
    pub fn findings(&self) -> impl Iterator<Item = (Id, Finding)> {
        self.log.iter().filter_map(|(node, moment)| match moment {
            Moment::Leave(finding, _) => Some((*node, *finding)),
            _ => None,
        })
    }

    /// The logged branches that were skipped, from the left.
    pub fn pruned(&self) -> impl Iterator<Item = Id> {
        self.log.iter().flat_map(|(_, moment)| match moment {
            Moment::Cut(children, _) => children.clone(),
            _ => 0..0,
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
