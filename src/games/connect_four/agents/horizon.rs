//! Connect Four down to a depth, as a game tree for alpha-beta.

use rustc_hash::FxHashMap;

use super::heuristic::Heuristic;
use crate::games::connect_four::board::{Board, win_score};
use crate::model::ActionList;
use crate::search::Observer;
use crate::search::alphabeta::AlphaBeta;
use crate::search::game_tree::{GameTree, Solution, rate_moves};

/// A win is worth this plus its score, which is more than any heuristic gives.
const WIN: f64 = 1000.0;
/// A memo of this many boards takes about 35 MB. Later boards are rated without being kept.
const MEMO_CAPACITY: usize = 1_800_000;

/// The exact score that a value stands for, if it is a win or a loss.
pub(super) fn forced_score(value: f64) -> Option<i32> {
    (value.abs() > WIN).then(|| (value - WIN.copysign(value)) as i32)
}

pub(super) struct HorizonNode {
    board: Board,
    plies_left: u32,
    is_roots_turn: bool,
}

/// The searches of one decision. Every value is for the player at the root.
pub(super) struct Horizon {
    heuristic: Heuristic,
    /// Ratings by the board's key. It lasts for one decision, so its point of view never changes.
    memo: Option<FxHashMap<u64, i32>>,
    pub memo_hits: u64,
}

impl Horizon {
    pub fn new(heuristic: Heuristic, has_memo: bool) -> Self {
        let memo = (has_memo && heuristic != Heuristic::None).then(FxHashMap::default);
        Self {
            heuristic,
            memo,
            memo_hits: 0,
        }
    }

    /// The value and best line of each of `columns`, `depth` plies deep. Each gets the full window,
    /// so all the values are exact for that depth. Gives `None` once the budget runs out.
    pub fn rate_columns(
        &mut self,
        search: &mut AlphaBeta,
        board: Board,
        columns: &[u8],
        depth: u32,
        observer: &mut impl Observer<HorizonNode, u8>,
    ) -> Option<Vec<Solution<u8>>> {
        let root = HorizonNode {
            board,
            plies_left: depth,
            is_roots_turn: true,
        };
        rate_moves(self, &root, columns, observer, |tree, child, observer| {
            search.search(tree, child, observer)
        })
    }

    fn rating(&mut self, node: &HorizonNode) -> i32 {
        let board = node.board;
        let (own, other) = if node.is_roots_turn {
            (board.mover, board.waiter)
        } else {
            (board.waiter, board.mover)
        };
        let Some(memo) = &mut self.memo else {
            return self.heuristic.rate(own, other);
        };
        if let Some(&rating) = memo.get(&board.key()) {
            self.memo_hits += 1;
            return rating;
        }
        let rating = self.heuristic.rate(own, other);
        if memo.len() < MEMO_CAPACITY {
            memo.insert(board.key(), rating);
        }
        rating
    }
}

impl GameTree for Horizon {
    type Node = HorizonNode;
    type Move = u8;

    fn leaf_value(&mut self, node: &HorizonNode) -> Option<f64> {
        if node.board.is_won() {
            let size = WIN + f64::from(win_score(node.board.discs()));
            Some(if node.is_roots_turn { -size } else { size })
        } else if node.board.empty() == 0 {
            Some(0.0)
        } else if node.plies_left == 0 {
            Some(self.rating(node).into())
        } else {
            None
        }
    }

    fn maximises(&self, node: &HorizonNode) -> bool {
        node.is_roots_turn
    }

    fn moves(&self, node: &HorizonNode) -> ActionList<u8> {
        node.board.open_from_centre().collect()
    }

    fn child(&mut self, node: &HorizonNode, column: u8) -> HorizonNode {
        let plies_left = node.plies_left.saturating_sub(1);
        HorizonNode {
            board: node.board.after(column),
            plies_left,
            is_roots_turn: !node.is_roots_turn,
        }
    }
}
