//! A null-window negamax that only ever tries moves which do not lose at once.

use super::table::Table;
use super::{Bounds, follow_up};
use crate::games::connect_four::board::{AREA, Board, Cells, EVEN_ROWS, ODD_ROWS, threats, win_score};
use crate::search::Budget;

pub(in crate::games::connect_four) struct Solver {
    table: Table,
}

/// A board on which the side to move cannot win at once.
#[derive(Clone, Copy, Default)]
struct Node {
    board: Board,
    /// The free cells that would give the waiting side a four.
    danger: Cells,
    /// The moves after which the waiting side cannot win at once.
    safe: Cells,
}

impl Node {
    #[inline]
    fn new(board: Board) -> Self {
        let (danger, playable) = (threats(board.waiter, board.empty()), board.playable());
        let forced = danger & playable;
        let moves = if forced == 0 {
            playable
        } else if forced & (forced - 1) == 0 {
            forced
        } else {
            0
        };
        Self { board, danger, safe: moves & !(danger >> 1) }
    }
}

impl Solver {
    /// A solver whose table suits a search of `nodes`.
    pub fn for_nodes(nodes: u64) -> Self {
        Self { table: Table::for_nodes(nodes) }
    }

    /// The exact score of the side to move.
    pub fn score(&mut self, board: Board) -> i32 {
        let (mut bounds, budget) = (Bounds::at_a_glance(board), &mut Budget::unlimited());
        while bounds.exact().is_none() {
            bounds = self.narrow(board, bounds, budget).expect("only a budget stops a search");
        }
        bounds.least
    }

    /// Narrows `bounds`, which are not exact and no wider than [`Bounds::at_a_glance`], by one
    /// question. Gives `None` once the budget refuses.
    pub fn narrow(&mut self, board: Board, bounds: Bounds, budget: &mut Budget) -> Option<Bounds> {
        let (node, discs, target) = (Node::new(board), board.discs(), bounds.question());
        let value = if node.safe == 0 { -win_score(discs + 2) } else { self.test(node, discs, target, budget)? };
        Some(if value >= target { Bounds { least: value, ..bounds } } else { Bounds { most: value, ..bounds } })
    }

    /// Tests whether a node with a safe move scores `target` or more. If so it gives a lower bound
    /// of at least that, and otherwise an upper bound below it.
    fn test(&mut self, node: Node, discs: i32, target: i32, budget: &mut Budget) -> Option<i32> {
        if !budget.spend() {
            return None;
        }
        if discs >= AREA - 2 {
            return Some(0);
        }
        let (soonest_loss, soonest_win) = (-win_score(discs + 4), win_score(discs + 3));
        if soonest_loss >= target {
            return Some(soonest_loss);
        }
        if soonest_win < target {
            return Some(soonest_win);
        }
        let Node { board, danger, safe } = node;
        if safe & (safe - 1) == 0 {
            let child = Node::new(board.with(safe));
            return if child.safe == 0 {
                Some(soonest_win)
            } else {
                Some(-self.test(child, discs + 1, 1 - target, budget)?)
            };
        }
        if target >= 0
            && let Some(ceiling) = follow_up::ceiling(board, discs, danger)
            && ceiling < target
        {
            return Some(ceiling);
        }

        let slot = self.table.slot(board);
        let known = self.table.get(slot);
        if known.least >= target {
            return Some(known.least);
        }
        if known.most < target {
            return Some(known.most);
        }

        let mut children = [Node::default(); 8];
        let mut ranks = [0_u32; 8];
        let (mut count, mut left, mut best) = (0, safe, -AREA);
        while left != 0 {
            let cell = left & left.wrapping_neg();
            left ^= cell;
            let child = Node::new(board.with(cell));
            if child.safe == 0 {
                return Some(soonest_win);
            }
            let seen = -self.table.get(self.table.slot(child.board));
            if seen.least >= target {
                return Some(seen.least);
            }
            if seen.most < target {
                best = best.max(seen.most);
                continue;
            }
            children[count] = child;
            ranks[count] = promise(node, child, cell, discs) << 3 | count as u32;
            count += 1;
        }

        let spent = budget.spent();
        for _ in 0..count {
            let index = (ranks.into_iter().fold(0, u32::max) & 7) as usize;
            ranks[index] = 0;
            best = best.max(-self.test(children[index], discs + 1, 1 - target, budget)?);
            if best >= target {
                break;
            }
        }
        let bounds = if best >= target { Bounds { least: best, ..known } } else { Bounds { most: best, ..known } };
        self.table.put(slot, bounds, budget.spent() - spent);
        Some(best)
    }
}

/// How early the move to `cell` should be tried: more than 0.
#[inline]
fn promise(node: Node, child: Node, cell: Cells, discs: i32) -> u32 {
    let useful = child.danger & !(node.danger << 1);
    let rows = if discs % 2 == 0 { ODD_ROWS } else { EVEN_ROWS };
    let column = cell.trailing_zeros() / 8;
    16 * useful.count_ones() + 8 * (useful & rows).count_ones() + 4 - column.abs_diff(3)
}
