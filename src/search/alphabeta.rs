//! Minimax with alpha-beta pruning. It is fail-soft, and of equal moves the first is the best.
//! Expectimax is the same walk of the tree, with a mean in place of the minimum.

use super::Observer;
use super::event::{Edge, Reason, Role, SearchEvent};
use super::game_tree::{GameTree, PrincipalVariations, Solution, is_better};
use super::window::{Pruning, Window};
use crate::model::text::round_to;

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

    /// A search that cuts by the given rule.
    pub fn with_pruning(pruning: Pruning) -> Self {
        Self {
            pruning,
            cutoffs: 0,
            leaves_read: 0,
        }
    }

    /// The minimax value of `root`, spending a state of the budget on each node. Gives `None` once
    /// the budget runs out. No leaf's value may be NaN.
    pub fn search<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        observer: &mut impl Observer<C::Node, C::Move>,
    ) -> Option<Solution<C::Move>> {
        self.search_with_chance(tree, root, |_| None, observer)
    }

    /// As [`AlphaBeta::search`], in a tree with chance nodes. At one of those, `outcomes` gives each
    /// move with its probability. The solution's line ends at the first of them.
    pub fn search_with_chance<C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        outcomes: impl Fn(&C::Node) -> Option<Vec<(C::Move, f64)>>,
        observer: &mut impl Observer<C::Node, C::Move>,
    ) -> Option<Solution<C::Move>> {
        self.solve::<false, C>(tree, root, outcomes, observer)
    }

    /// With `RANDOM_OPPONENT`, the minimiser's moves are taken to be equally likely.
    pub(super) fn solve<const RANDOM_OPPONENT: bool, C: GameTree>(
        &mut self,
        tree: &mut C,
        root: &C::Node,
        outcomes: impl Fn(&C::Node) -> Option<Outcomes<C::Move>>,
        observer: &mut impl Observer<C::Node, C::Move>,
    ) -> Option<Solution<C::Move>> {
        if observer.is_observing() {
            Traversal::<_, _, _, RANDOM_OPPONENT>::new(self, tree, outcomes, observer).solve(root)
        } else {
            let budget = observer.budget();
            Traversal::<_, _, _, RANDOM_OPPONENT>::new(self, tree, outcomes, budget).solve(root)
        }
    }
}

type Outcomes<Move> = Vec<(Move, f64)>;

struct Traversal<'a, C: GameTree, P, O, const RANDOM_OPPONENT: bool> {
    search: &'a mut AlphaBeta,
    tree: &'a mut C,
    outcomes: P,
    observer: &'a mut O,
    variations: PrincipalVariations<C::Move>,
}

impl<'a, C, P, O, const RANDOM_OPPONENT: bool> Traversal<'a, C, P, O, RANDOM_OPPONENT>
where
    C: GameTree,
    P: Fn(&C::Node) -> Option<Outcomes<C::Move>>,
    O: Observer<C::Node, C::Move>,
{
    fn new(search: &'a mut AlphaBeta, tree: &'a mut C, outcomes: P, observer: &'a mut O) -> Self {
        Self {
            search,
            tree,
            outcomes,
            observer,
            variations: PrincipalVariations::new(),
        }
    }

    fn solve(mut self, root: &C::Node) -> Option<Solution<C::Move>> {
        let value = self.value(root, 0, Window::FULL)?;
        Some(self.variations.solution(value))
    }

    fn value(&mut self, node: &C::Node, ply: usize, window: Window) -> Option<f64> {
        if !self.observer.budget().spend() {
            return None;
        }
        self.observer.observe(SearchEvent::Count(1));
        self.variations.enter(ply);
        if let Some(value) = self.tree.leaf_value(node) {
            self.search.leaves_read += 1;
            self.observer.observe(SearchEvent::leave_with(value));
            return Some(value);
        }
        if let Some(outcomes) = (self.outcomes)(node) {
            return self.mean_of_children(node, ply, &outcomes);
        }
        let earlier_cutoffs = self.search.cutoffs;
        let value = self.best_of_children(node, ply, window)?;
        let has_cut = self.search.cutoffs > earlier_cutoffs;
        let bound = self.search.pruning.bound(value, window, has_cut);
        self.observer
            .observe(SearchEvent::Leave(Some(value), bound));
        Some(value)
    }

    fn best_of_children(&mut self, node: &C::Node, ply: usize, mut window: Window) -> Option<f64> {
        let maximises = self.tree.maximises(node);
        let role = match maximises {
            true => Role::Max,
            false if RANDOM_OPPONENT => Role::Chance,
            false => Role::Min,
        };
        self.observer
            .observe(SearchEvent::Choose(role, self.search.pruning.shown(window)));
        let moves = self.tree.moves(node);
        let mut best = f64::NAN;
        let mut sum = 0.0;
        for (index, &chosen) in moves.iter().enumerate() {
            if !RANDOM_OPPONENT && index > 0 && self.search.pruning.cuts(window) {
                self.search.cutoffs += 1;
                for &skipped in moves.iter().skip(index) {
                    self.observer.observe(SearchEvent::Refuse(
                        Edge::new(node, skipped, node),
                        Reason::Cut,
                    ));
                }
                break;
            }
            let value = self.child_value(node, chosen, ply, window)?;
            sum += value;
            if index == 0 || is_better(maximises, value, best) {
                best = value;
                self.variations.adopt(ply, chosen);
            }
            window = window.after(maximises, best);
        }
        Some(match role {
            Role::Chance => sum / moves.len() as f64,
            _ => best,
        })
    }

    /// A mean needs its children's exact values, so the window is reset below a chance node.
    fn mean_of_children(
        &mut self,
        node: &C::Node,
        ply: usize,
        outcomes: &[(C::Move, f64)],
    ) -> Option<f64> {
        self.observer
            .observe(SearchEvent::Choose(Role::Chance, None));
        let mut mean = 0.0;
        for &(chosen, probability) in outcomes {
            mean += probability * self.child_value(node, chosen, ply, Window::FULL)?;
        }
        let mean = rounded(mean);
        self.observer.observe(SearchEvent::leave_with(mean));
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
        self.observer
            .observe(SearchEvent::Enter(Edge::new(node, chosen, &child)));
        self.value(&child, ply + 1, window)
    }
}

/// Rounds away the floating-point error of a mean, which would otherwise break ties.
fn rounded(mean: f64) -> f64 {
    if mean.abs() < 1e4 {
        round_to(mean, 1e11)
    } else {
        mean
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::model::{Chance, Dice};
    use crate::search::Budget;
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
            let leaf = line.iter().fold(0, |index, side| 2 * index + side);
            assert_eq!(value, leaves[leaf]);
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
