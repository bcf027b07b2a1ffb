//! Exact scores, found by a series of null-window searches, each of which tests whether the score
//! is at least some target.

mod book;
mod book_builder;
mod bounds;
mod follow_up;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use book_builder::BookBuilder;
pub(super) use bounds::Bounds;
pub(super) use solver::Solver;

use itertools::Itertools;

use super::ConnectFour;
use super::board::{Board, COLUMNS, win_score};
use super::level::{Format, Position};
use crate::model::Error;
use crate::params::{Param, parameters};
use crate::run::{Solvable, Solving};
use crate::search::Progress;

parameters! {
    struct Options {
        group "Solver":
        /// Scores each of the seven columns, in place of the position.
        columns: bool = false => "By column";
        /// Looks early boards up in the opening book.
        book: bool = true => "Opening book";
    }
}

impl Solvable for ConnectFour {
    const SETUP_RULES: &'static [&'static str] = &["opening"];

    fn solver_params() -> Vec<Param> {
        Options::params()
    }

    fn solve(solving: &mut Solving<'_>) -> Result<(), Error> {
        let options = Options::read(&solving.settings);
        let format = Format::new(&solving.rules);
        let mut scorer = Scorer::new(options.book);
        solving.answer_each(
            |line| format.stands_alone(line),
            |text, notes| format.unfinished(text, notes),
            |position, progress| scorer.answer(position, options.columns, progress),
        )
    }
}

/// Keeps one transposition table, so that what it learns of one position helps with the next.
struct Scorer(Solver);

impl Scorer {
    pub fn new(uses_book: bool) -> Self {
        Self(Solver::for_nodes(u64::MAX).with_book(uses_book))
    }

    /// The position's moves, and its score or, if `by_column`, the score of each move.
    pub fn answer(&mut self, position: &Position, by_column: bool, progress: &Progress) -> String {
        let board = position.state.board;
        let scores = if by_column {
            (0..COLUMNS)
                .map(|column| self.score_of_move(board, column, progress))
                .join(" ")
        } else {
            self.0.score(board, progress).to_string()
        };
        let moves = position.state.moves_from(position.first_column);
        format!("{moves} {scores}")
    }

    fn score_of_move(&mut self, board: Board, column: u8, progress: &Progress) -> String {
        if board.landing(column) == 0 {
            return "-".to_owned();
        }
        let after = board.after(column);
        if after.is_won() {
            win_score(after.discs()).to_string()
        } else {
            (-self.0.score(after, progress)).to_string()
        }
    }
}
