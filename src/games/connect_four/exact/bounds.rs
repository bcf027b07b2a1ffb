//! Lower and upper bounds on a score, and the next score to test for.

use std::ops::Neg;

use crate::games::connect_four::board::{Board, threats, win_score};

/// The least and the most that the score of the side to move can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: i32,
    pub most: i32,
}

impl Bounds {
    /// Bounds that every score is within.
    pub const UNKNOWN: Self = Self {
        least: -32,
        most: 32,
    };

    /// Whether a board could have them. Those in a damaged file may be any numbers.
    pub fn are_possible(self) -> bool {
        self.least <= self.most && self.and(Self::UNKNOWN) == self
    }

    /// The bounds that need no search. They are exact if the game is over or the next disc wins it.
    pub(in crate::games::connect_four) fn immediate(board: Board) -> Self {
        let discs = board.discs();
        let exactly = |score| Self {
            least: score,
            most: score,
        };
        if board.is_won() {
            exactly(-win_score(discs))
        } else if threats(board.mover, board.playable()) != 0 {
            exactly(win_score(discs + 1))
        } else {
            Self {
                least: -win_score(discs + 2),
                most: win_score(discs + 3),
            }
        }
    }

    pub fn exact(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    /// What is known when both bounds hold.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.min(other.most),
        }
    }

    /// The bounds after a fail-soft null-window test for `target` has returned `value`.
    #[inline]
    pub fn after_test(mut self, target: i32, value: i32) -> Self {
        if value >= target {
            self.least = value;
        } else {
            self.most = value;
        }
        self
    }

    /// The score to test for next on a board of `discs`. A test far from 0 is about a quick win, so
    /// it is shallow and cheap, and those come first. The rest go outwards from a draw.
    pub fn next_target(self, discs: i32) -> i32 {
        const QUICK_IN_PLIES: i32 = 16;
        let quick = win_score(discs + QUICK_IN_PLIES).max(1);
        let wanted = match self.most.max(-self.least) {
            reach if reach < quick => 0,
            reach if reach == self.most => (reach - 2).max(quick),
            reach => 1 - (reach - 2).max(quick),
        };
        wanted.clamp(self.least + 1, self.most)
    }
}

/// The bounds as the other side sees them.
impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            least: -self.most,
            most: -self.least,
        }
    }
}
