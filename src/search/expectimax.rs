//! Expectimax: minimax against opponents who choose uniformly at random.

use super::Budget;
use super::game_tree::{GameTree, Lines, Solution};

/// The expected value of `root`, spending a state of `budget` on each node, or `None` once the budget
/// refuses. The line takes the maximiser's first best move and the opponents' first worst.
pub(crate) fn expectimax<C: GameTree>(
    tree: &mut C,
    root: &C::Node,
    budget: &mut Budget,
) -> Option<Solution<C::Move>> {
    let mut lines = Lines::new();
    let value = value(tree, root, 0, &mut lines, budget)?;
    Some(lines.solution(value))
}

fn value<C: GameTree>(
    tree: &mut C,
    node: &C::Node,
    ply: usize,
    lines: &mut Lines<C::Move>,
    budget: &mut Budget,
) -> Option<f64> {
    if !budget.spend() {
        return None;
    }
    lines.enter(ply);
    if let Some(value) = tree.leaf_value(node) {
        return Some(value);
    }
    let (maximises, moves) = (tree.maximises(node), tree.moves(node));
    let (mut extreme, mut sum) = (f64::NAN, 0.0);
    for (index, &chosen) in moves.iter().enumerate() {
        let child = tree.child(node, chosen);
        let value = value(tree, &child, ply + 1, lines, budget)?;
        sum += value;
        if index == 0
            || if maximises {
                value > extreme
            } else {
                value < extreme
            }
        {
            extreme = value;
            lines.adopt(ply, chosen);
        }
    }
    Some(if maximises {
        extreme
    } else {
        sum / moves.len() as f64
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::game_tree::tests::Binary;

    #[test]
    fn a_good_average_beats_a_good_worst_case() {
        let mut tree = Binary {
            leaves: &[3.0, 5.0, 9.0, 2.0],
            maximisers: &[true, false],
        };
        let solution = expectimax(&mut tree, &(0, 0), &mut Budget::unlimited());
        assert_eq!(
            solution,
            Some(Solution {
                value: 5.5,
                line: vec![1, 1]
            })
        );
        assert_eq!(expectimax(&mut tree, &(0, 0), &mut Budget::new(6)), None);
    }
}
