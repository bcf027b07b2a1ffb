//! Exact scores, found by asking a series of yes-or-no questions: is the score at least this?

mod bounds;
mod follow_up;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub(super) use bounds::Bounds;
pub(super) use solver::Solver;

use super::level;
use crate::model::Error;
use crate::model::text::fields;

/// Answers the lines of `mazemind solve connect-four`. What it learns on one line helps on the
/// next.
pub(crate) struct LineSolver(Solver);

impl LineSolver {
    pub fn new() -> Self {
        Self(Solver::for_nodes(u64::MAX))
    }

    /// The move string that `line` begins with, and its score.
    pub fn answer(&mut self, line: &str) -> Result<(String, i64), Error> {
        let mut fields = fields(line);
        let (start, moves) = fields.next().unwrap_or_default();
        let board = level::parse_part(line, start, moves)?.board;
        if let Some((offset, _)) = fields.nth(1) {
            let message = "a line holds a move string and at most one more field; write the \
                moves with nothing between";
            return Err(Error::new(message).at_offset(line, offset));
        }
        if board.is_won() {
            let message = "this move wins the game, which leaves nothing to solve; remove it";
            return Err(Error::new(message).at_offset(line, start + moves.len() - 1));
        }
        Ok((moves.to_owned(), self.0.score(board).into()))
    }
}
