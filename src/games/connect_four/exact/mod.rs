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
use super::board::COLUMNS;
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
        // One table serves all the positions, so that what it learns of one helps with the next.
        let mut solver = Solver::for_nodes(u64::MAX).with_book(options.book);
        solving.answer_each(
            |line| format.stands_alone(line),
            |text, notes| format.unfinished(text, notes),
            |position, progress| answer(&mut solver, position, options.columns, progress),
        )
    }
}

/// The position's moves, and its score or, if `by_column`, the score of each move.
fn answer(
    solver: &mut Solver,
    position: &Position,
    by_column: bool,
    progress: &Progress,
) -> String {
    let board = position.state.board;
    let scores = if by_column {
        let score_of_move = |column| match board.landing(column) {
            0 => "-".to_owned(),
            cell => (-solver.score(board.with(cell), progress)).to_string(),
        };
        (0..COLUMNS).map(score_of_move).join(" ")
    } else {
        solver.score(board, progress).to_string()
    };
    let moves = position.state.moves_from(position.first_column);
    format!("{moves} {scores}")
}
