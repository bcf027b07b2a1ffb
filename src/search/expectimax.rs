//! Expectimax: minimax against opponents who choose uniformly at random.

use super::Observer;
use super::alphabeta::AlphaBeta;
use super::game_tree::{GameTree, Solution};

/// The expected value of `root`, spending a state of the budget on each node, or `None` once the
/// budget runs out. The line takes the maximiser's first best move and the opponents' first worst.
///
/// Every node at which the maximiser does not choose is a chance node, whose moves are equally
/// likely. Leaves' values must be finite.
///
/// ```
/// use mazemind::model::ActionList;
/// use mazemind::search::{Budget, GameTree, expectimax::expectimax};
///
/// /// The maximiser picks a row, and then a coin picks the column.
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
/// let solution = expectimax(&mut table, &Vec::new(), &mut Budget::unlimited()).unwrap();
/// assert_eq!((solution.value, solution.line[0]), (5.5, 1));
/// ```
pub fn expectimax<C: GameTree>(
    tree: &mut C,
    root: &C::Node,
    observer: &mut impl Observer<C::Node, C::Move>,
) -> Option<Solution<C::Move>> {
    AlphaBeta::new(false).solve::<true, C>(tree, root, |_| None, observer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;
    use crate::search::game_tree::tests::Binary;

    #[test]
    fn a_good_average_beats_a_good_worst_case() {
        let mut tree = Binary {
            leaves: &[3.0, 5.0, 9.0, 2.0],
            maximisers: &[true, false],
        };
        let solution = expectimax(&mut tree, &(0, 0), &mut Budget::unlimited());
        let Solution { value, line } = solution.unwrap();
        assert_eq!((value, line), (5.5, vec![1, 1]));
        assert_eq!(expectimax(&mut tree, &(0, 0), &mut Budget::new(6)), None);
    }
}
