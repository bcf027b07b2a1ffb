//! Minimax with alpha-beta pruning. It is fail-soft, and of equal moves the first is the best.

use super::Budget;
use super::event::Reason;
use super::event::{Edge, Event, Observer, Role, unobserved};
use super::game_tree::{GameTree, Lines, Solution, is_better};
use super::window::{Pruning, Window};

/// A minimax search, with its counts over all the calls made.
///
/// ```
/// use mazemind::model::ActionList;
/// use mazemind::search::{Budget, GameTree, alphabeta::AlphaBeta};
///
/// /// The maximiser picks a row, and then the minimiser a column.
/// struct Table([[f64; 2]; 2]);
///
/// impl GameTree for Table {
///     /// The picks so far.
///     type Node = Vec<usize>;
///     type Move = usize;
///
///     fn leaf_value(&mut self, picks: &Vec<usize>) -> Option<f64> {
///         Some(self.0[*picks.first()?][*picks.get(1)?])
///     }
///
///     fn maximises(&self, picks: &Vec<usize>) -> bool {
///         picks.is_empty()
///     }
///
///     fn moves(&self, _: &Vec<usize>) -> ActionList<usize> {
///         (0..2).collect()
///     }
///
///     fn child(&mut self, picks: &Vec<usize>, pick: usize) -> Vec<usize> {
///         [picks, &[pick][..]].concat()
///     }
/// }
///
/// let mut table = Table([[3.0, 5.0], [2.0, 9.0]]);
/// let mut search = AlphaBeta::new(true);
/// let solution = search.search(&mut table, &Vec::new(), &mut Budget::unlimited()).unwrap();
/// assert_eq!((solution.value, solution.line), (3.0, vec![0, 0]));
/// assert_eq!(search.leaves_read, 3);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AlphaBeta {
    pruning: Pruning,
    /// The nodes at which at least one move was skipped.
    pub cutoffs: u64,
    /// The leaves whose value was asked for.
    pub leaves_read: u64,
}

impl AlphaBeta {
    /// Without `pruning` this is plain minimax, which gives the same solution from more leaves.
    pub fn new(pruning: bool) -> Self {
        Self::with_pruning(if pruning {
            Pruning::Equal
        } else {
            Pruning::Never
        })
    }

    pub(crate) fn with_pruning(pruning: Pruning) -> Self {
        Self {
            pruning,
            cutoffs: 0,
            leaves_read: 0,
        }
    }

    /// The minimax value of `root`, spending a state of `budget` on each node. Gives `None` once
    /// the budget refuses. No leaf's value may be NaN.
    pub fn search<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        budget: &mut Budget,
    ) -> Option<Solution<C::Move>> {
        self.observed_search(tree, root, budget, &mut unobserved)
    }

    pub(crate) fn observed_search<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        budget: &mut Budget,
        observe: &mut impl Observer<C::Node, C::Move>,
    ) -> Option<Solution<C::Move>> {
        self.search_with_chance(tree, root, |_| None, budget, observe)
    }

    /// Where the dice choose at a node, `outcomes` gives each of its moves with its probability.
    /// The line ends at the first such node.
    pub(crate) fn search_with_chance<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        outcomes: impl Fn(&C::Node) -> Option<Outcomes<C::Move>>,
        budget: &mut Budget,
        observe: &mut impl Observer<C::Node, C::Move>,
    ) -> Option<Solution<C::Move>> {
        let mut walk = Walk {
            search: self,
            tree,
            outcomes,
            budget,
            observe,
            lines: Lines::new(),
        };
        let value = walk.value(root, 0, Window::FULL)?;
        Some(walk.lines.solution(value))
    }
}

type Outcomes<Move> = Vec<(Move, f64)>;

struct Walk<'a, C: GameTree, P, O> {
    search: &'a mut AlphaBeta,
    tree: &'a mut C,
    outcomes: P,
    budget: &'a mut Budget,
    observe: &'a mut O,
    lines: Lines<C::Move>,
}

impl<C, P, O> Walk<'_, C, P, O>
where
    C: GameTree,
    P: Fn(&C::Node) -> Option<Outcomes<C::Move>>,
    O: Observer<C::Node, C::Move>,
{
    fn value(&mut self, node: &C::Node, ply: usize, window: Window) -> Option<f64> {
        if !self.budget.spend() {
            return None;
        }
        (self.observe)(Event::Count(1));
        self.lines.enter(ply);
        if let Some(value) = self.tree.leaf_value(node) {
            self.search.leaves_read += 1;
            (self.observe)(Event::leave_with(value));
            return Some(value);
        }
        if let Some(outcomes) = (self.outcomes)(node) {
            return self.mean_of_children(node, ply, &outcomes);
        }
        let earlier_cutoffs = self.search.cutoffs;
        let value = self.best_of_children(node, ply, window)?;
        let has_cut = self.search.cutoffs > earlier_cutoffs;
        let bound = self.search.pruning.bound(value, window, has_cut);
        (self.observe)(Event::Leave(Some(value), bound));
        Some(value)
    }

    fn best_of_children(&mut self, node: &C::Node, ply: usize, mut window: Window) -> Option<f64> {
        let maximises = self.tree.maximises(node);
        let role = if maximises { Role::Max } else { Role::Min };
        (self.observe)(Event::Choose(role, self.search.pruning.shown(window)));
        let moves = self.tree.moves(node);
        let mut best = f64::NAN;
        for (index, &chosen) in moves.iter().enumerate() {
            if index > 0 && self.search.pruning.cuts(window) {
                self.search.cutoffs += 1;
                for &skipped in moves.iter().skip(index) {
                    (self.observe)(Event::Refuse(Edge::new(node, skipped, node), Reason::Cut));
                }
                break;
            }
            let value = self.child_value(node, chosen, ply, window)?;
            if index == 0 || is_better(maximises, value, best) {
                best = value;
                self.lines.adopt(ply, chosen);
            }
            window = window.after(maximises, best);
        }
        Some(best)
    }

    /// A mean needs its children's exact values, so alpha and beta begin anew below a chance node.
    fn mean_of_children(
        &mut self,
        node: &C::Node,
        ply: usize,
        outcomes: &[(C::Move, f64)],
    ) -> Option<f64> {
        (self.observe)(Event::Choose(Role::Chance, None));
        let mut mean = 0.0;
        for &(chosen, probability) in outcomes {
            mean += probability * self.child_value(node, chosen, ply, Window::FULL)?;
        }
        let mean = settled(mean);
        (self.observe)(Event::leave_with(mean));
        Some(mean)
    }

    #[inline(always)]
    fn child_value(
        &mut self,
        node: &C::Node,
        chosen: C::Move,
        ply: usize,
        window: Window,
    ) -> Option<f64> {
        let child = self.tree.child(node, chosen);
        (self.observe)(Event::Enter(Edge::new(node, chosen, &child)));
        self.value(&child, ply + 1, window)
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
                AlphaBeta::new(pruning).search(&mut tree, &(0, 0), &mut Budget::unlimited())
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
    fn a_closed_window_cuts_the_other_moves() {
        let mut tree = Binary {
            leaves: &[3.0, 5.0, 2.0, 9.0],
            maximisers: &[true, false],
        };
        let mut search = AlphaBeta::new(true);
        search.search(&mut tree, &(0, 0), &mut Budget::unlimited());
        assert_eq!((search.cutoffs, search.leaves_read), (1, 3));
    }
}
