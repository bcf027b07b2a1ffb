//! A null-window negamax that only ever tries moves which do not lose at once.

use std::borrow::Cow;

use super::book::{self, Book};
use super::table::{Slot, Table};
use super::{Bounds, follow_up};
use crate::games::connect_four::board::{AREA, Board, Cells, threats, win_score};
use crate::search::{Budget, Progress};

pub(in crate::games::connect_four) struct Solver {
    table: Table,
    book: Cow<'static, Book>,
    /// The costly proofs, while a book is being computed.
    proofs: Option<Vec<Proof>>,
}

/// Bounds on a board, and the states that finding them took.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    /// See [`book::shared_key`].
    pub key: u64,
    pub bounds: Bounds,
    pub states: u64,
}

/// A proof of fewer states is not worth a place in a book.
const COSTLY_STATES: u64 = 100_000;

/// A board on which the side to move cannot win at once.
#[derive(Clone, Copy, Default)]
struct SolverNode {
    board: Board,
    /// The free cells that would give the waiting side a four.
    danger: Cells,
    /// The moves after which the waiting side cannot win at once.
    safe: Cells,
}

impl SolverNode {
    #[inline]
    fn new(board: Board) -> Self {
        let danger = threats(board.waiter, board.empty());
        let playable = board.playable();
        let forced = danger & playable;
        let moves = if forced == 0 {
            playable
        } else if forced & (forced - 1) == 0 {
            forced
        } else {
            0
        };
        Self {
            board,
            danger,
            safe: moves & !(danger >> 1),
        }
    }

    /// A score of `target` or more that the waiting side is sure of, if that is known without a
    /// search.
    #[inline]
    fn concedes(self, discs: i32, target: i32) -> Option<i32> {
        let score = match self.safe {
            0 => win_score(discs + 2),
            _ if target > 1 => return None,
            _ => -follow_up::ceiling(self.board, discs, self.danger)?,
        };
        (score >= target).then_some(score)
    }
}

impl Solver {
    /// A solver whose table suits a search of `nodes`.
    pub fn for_nodes(nodes: u64) -> Self {
        Self {
            table: Table::for_nodes(nodes),
            book: Cow::default(),
            proofs: None,
        }
    }

    /// The same solver, looking early boards up in the bundled book if that `is_wanted`.
    pub fn with_book(self, is_wanted: bool) -> Self {
        if !is_wanted {
            return self;
        }
        Self {
            book: Cow::Borrowed(Book::bundled()),
            ..self
        }
    }

    /// A solver that starts with an empty book, and notes its costly proofs.
    pub(super) fn for_book(table_bytes: u64) -> Self {
        Self {
            table: Table::of_size(table_bytes),
            book: Cow::default(),
            proofs: Some(Vec::new()),
        }
    }

    pub(super) fn take_proofs(&mut self) -> Vec<Proof> {
        self.proofs.replace(Vec::new()).unwrap_or_default()
    }

    pub(super) fn learn(&mut self, proof: Proof) {
        self.book.to_mut().add(proof.key, proof.bounds);
    }

    /// The bounds on the side to move's score that need no search, including the book's.
    pub fn without_search(&self, board: Board) -> Bounds {
        Bounds::immediate(board).and(self.book.get(board))
    }

    /// The exact score of the side to move.
    pub fn score(&mut self, board: Board, progress: &Progress) -> i32 {
        let mut bounds = self.without_search(board);
        let budget = &mut Budget::watched(u64::MAX, progress.clone());
        while bounds.exact().is_none() {
            bounds = self
                .narrow(board, bounds, budget)
                .expect("only a budget stops a search");
        }
        bounds.least
    }

    /// Narrows `bounds`, which are not exact and no wider than [`Bounds::immediate`], by one
    /// null-window search. Gives `None` once the budget runs out.
    pub fn narrow(&mut self, board: Board, bounds: Bounds, budget: &mut Budget) -> Option<Bounds> {
        let node = SolverNode::new(board);
        let discs = board.discs();
        let target = bounds.next_target(board.discs());
        let value = if node.safe == 0 {
            -win_score(discs + 2)
        } else {
            self.test(node, discs, target, budget)?
        };
        Some(bounds.after_test(target, value))
    }

    /// Tests whether a node with a safe move scores `target` or more. If so it gives a lower bound
    /// of at least that, and otherwise an upper bound below it.
    fn test(
        &mut self,
        node: SolverNode,
        discs: i32,
        target: i32,
        budget: &mut Budget,
    ) -> Option<i32> {
        if !budget.spend() {
            return None;
        }
        if discs >= AREA - 2 {
            return Some(0);
        }
        let soonest_loss = -win_score(discs + 4);
        let soonest_win = win_score(discs + 3);
        if soonest_loss >= target {
            return Some(soonest_loss);
        }
        if soonest_win < target {
            return Some(soonest_win);
        }
        if node.safe & (node.safe - 1) == 0 {
            let child = SolverNode::new(node.board.with(node.safe));
            return child
                .concedes(discs + 1, target)
                .or_else(|| Some(-self.test(child, discs + 1, 1 - target, budget)?));
        }

        let slot = self.table.slot(node.board, plies_to_settle(discs, target));
        let known = self.known(node.board, discs, slot);
        if known.least >= target {
            return Some(known.least);
        }
        if known.most < target {
            return Some(known.most);
        }
        let spent = budget.spent();
        let best = self.test_moves(node, discs, target, budget)?;
        let bounds = known.after_test(target, best);
        let states = budget.spent() - spent;
        self.table.put(slot, bounds, states);
        if states >= COSTLY_STATES
            && discs <= book::MOST_DISCS
            && let Some(proofs) = &mut self.proofs
        {
            proofs.push(Proof {
                key: node.board.shared_key(),
                bounds,
                states,
            });
        }
        Some(best)
    }

    /// What the table and the book say of a board of `discs`.
    #[inline]
    fn known(&self, board: Board, discs: i32, slot: Slot) -> Bounds {
        let seen = self.table.get(slot);
        if discs <= book::MOST_DISCS {
            seen.and(self.book.get(board))
        } else {
            seen
        }
    }

    /// Checks every child for a cut-off that needs no search (an enhanced transposition cut-off),
    /// and then searches them best first.
    #[inline]
    fn test_moves(
        &mut self,
        node: SolverNode,
        discs: i32,
        target: i32,
        budget: &mut Budget,
    ) -> Option<i32> {
        let mut children = [(SolverNode::default(), Slot::default()); 8];
        // A child's priority above its index, or 0 once it is dealt with.
        let mut ranks = [0_u32; 8];
        let mut count = 0;
        let mut left = node.safe;
        while left != 0 {
            let cell = left & left.wrapping_neg();
            left ^= cell;
            let slot = self
                .table
                .slot(node.board.with(cell), plies_to_settle(discs, target) - 1);
            self.table.prefetch(slot);
            let child = SolverNode::new(node.board.with(cell));
            if let Some(score) = child.concedes(discs + 1, target) {
                return Some(score);
            }
            children[count] = (child, slot);
            ranks[count] = priority(node, child, cell) << 3 | count as u32;
            count += 1;
        }

        let mut best = -AREA;
        for (&(child, slot), rank) in children[..count].iter().zip(&mut ranks) {
            let seen = -self.known(child.board, discs + 1, slot);
            if seen.least >= target {
                return Some(seen.least);
            }
            if seen.most < target {
                best = best.max(seen.most);
                *rank = 0;
            }
        }

        while best < target
            && let rank @ 1.. = ranks.into_iter().fold(0, u32::max)
        {
            let index = rank as usize & 7;
            ranks[index] = 0;
            best = best.max(-self.test(children[index].0, discs + 1, 1 - target, budget)?);
        }
        Some(best)
    }
}

/// How deep a test for `target` can go: a win that scores more must come sooner.
#[inline]
fn plies_to_settle(discs: i32, target: i32) -> i32 {
    AREA - discs - (2 * target - 1).abs()
}

/// The move ordering: how early the move to `cell` is tried, which is more than 0. Threats count
/// most, and then the centre.
#[inline]
fn priority(node: SolverNode, child: SolverNode, cell: Cells) -> u32 {
    // A threat just above one of the other side's is never reached.
    let useful = child.danger & !(node.danger << 1);
    // Playing under a threat of one's own lets the other side block it.
    let spoils_a_threat =
        (cell << 1) & child.danger != 0 && threats(node.board.mover, cell << 1) != 0;
    let centrality = 4 - (cell.trailing_zeros() / 8).abs_diff(3);
    16 * useful.count_ones() + 30 * u32::from(!spoils_a_threat) + centrality
}
