//! Minimax with alpha-beta pruning. It is fail-soft, and of equal moves the first is the best.

use super::Budget;
use super::game_tree::{GameTree, Lines, Solution};

/// The values that can still matter at a node. The maximiser is sure of `alpha` elsewhere, and the
/// minimiser of `beta`. A value outside them is only a bound on the true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub alpha: f64,
    pub beta: f64,
}

impl Window {
    pub const FULL: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };
}

/// What happens at a node, in the order that it can happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event<'a, Move> {
    /// The search arrives with this window.
    Enter(Window),
    /// A child has returned. `best` is the node's value so far, and `window` takes that into account.
    Update { best: f64, window: Window },
    /// The window has closed, so these moves are never tried.
    Cut(&'a [Move]),
    /// The search leaves with this value.
    Leave(f64),
}

/// A search's one setting, and its tallies over all the calls made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AlphaBeta {
    /// Without it, this is plain minimax.
    pruning: bool,
    /// The nodes at which at least one move was skipped.
    pub cutoffs: u64,
    pub leaves_read: u64,
}

impl AlphaBeta {
    pub fn new(pruning: bool) -> Self {
        Self {
            pruning,
            cutoffs: 0,
            leaves_read: 0,
        }
    }

    /// Searches below `root`, spending a state of `budget` on each node, and telling `observe` all
    /// that happens. Gives `None` once the budget refuses.
    pub fn search<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        window: Window,
        budget: &mut Budget,
        observe: impl FnMut(&C::Node, Event<'_, C::Move>),
    ) -> Option<Solution<C::Move>> {
        let mut walk = Walk {
            search: self,
            tree,
            budget,
            observe,
            lines: Lines::new(),
        };
        let value = walk.value(root, 0, window)?;
        Some(walk.lines.solution(value))
    }
}

struct Walk<'a, C: GameTree, O> {
    search: &'a mut AlphaBeta,
    tree: &'a mut C,
    budget: &'a mut Budget,
    observe: O,
    lines: Lines<C::Move>,
}

impl<C: GameTree, O: FnMut(&C::Node, Event<'_, C::Move>)> Walk<'_, C, O> {
    fn value(&mut self, node: &C::Node, ply: usize, window: Window) -> Option<f64> {
        if !self.budget.spend() {
            return None;
        }
        self.lines.enter(ply);
        (self.observe)(node, Event::Enter(window));
        let value = match self.tree.leaf_value(node) {
            Some(value) => {
                self.search.leaves_read += 1;
                value
            }
            None => self.best_of_children(node, ply, window)?,
        };
        (self.observe)(node, Event::Leave(value));
        Some(value)
    }

    fn best_of_children(&mut self, node: &C::Node, ply: usize, mut window: Window) -> Option<f64> {
        let (maximises, moves) = (self.tree.maximises(node), self.tree.moves(node));
        let mut best = f64::NAN;
        for (index, &chosen) in moves.iter().enumerate() {
            if self.search.pruning && index > 0 && window.alpha >= window.beta {
                self.search.cutoffs += 1;
                (self.observe)(node, Event::Cut(&moves[index..]));
                break;
            }
            let child = self.tree.child(node, chosen);
            let value = self.value(&child, ply + 1, window)?;
            if index == 0
                || if maximises {
                    value > best
                } else {
                    value < best
                }
            {
                best = value;
                self.lines.adopt(ply, chosen);
            }
            if maximises {
                window.alpha = window.alpha.max(best);
            } else {
                window.beta = window.beta.min(best);
            }
            (self.observe)(node, Event::Update { best, window });
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::model::{Chance, Dice};
    use crate::search::game_tree::tests::Binary;

    #[test]
    fn pruning_changes_neither_the_value_nor_the_line() {
        for seed in 0..300 {
            let dice = &mut Dice::new(seed);
            let leaves = (0..64).map(|_| f64::from(dice.below(9))).collect_vec();
            let mut tree = Binary {
                leaves: &leaves,
                maximisers: &(0..6).map(|_| dice.below(2) == 0).collect_vec(),
            };
            let [plain, pruned] = [false, true].map(|pruning| {
                AlphaBeta::new(pruning).search(
                    &mut tree,
                    &(0, 0),
                    Window::FULL,
                    &mut Budget::unlimited(),
                    |_, _| {},
                )
            });
            assert_eq!(plain, pruned);
            let Solution { value, line } = plain.unwrap();
            assert_eq!(
                value,
                leaves[line.iter().fold(0, |place, side| 2 * place + side)]
            );
        }
    }

    #[test]
    fn an_observer_sees_the_window_close_and_the_cut() {
        let mut tree = Binary {
            leaves: &[3.0, 5.0, 2.0, 9.0],
            maximisers: &[true, false],
        };
        let (mut search, mut seen) = (AlphaBeta::new(true), Vec::new());
        search.search(
            &mut tree,
            &(0, 0),
            Window::FULL,
            &mut Budget::unlimited(),
            |&node, event| {
                seen.extend((node == (1, 1)).then(|| format!("{event:?}")));
            },
        );
        let update = "Update { best: 2.0, window: Window { alpha: 3.0, beta: 2.0 } }";
        assert_eq!(
            seen,
            [
                "Enter(Window { alpha: 3.0, beta: inf })",
                update,
                "Cut([1])",
                "Leave(2.0)"
            ]
        );
        assert_eq!((search.cutoffs, search.leaves_read), (1, 3));
    }
}
