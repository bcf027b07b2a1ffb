//! The heuristic check, over all 181,440 solvable boards of 3 x 3.

use itertools::Itertools;

use super::heuristics::{Heuristic, LANGUAGE};
use super::{Board, Puzzle};
use crate::model::Error;
use crate::params::formula::{Formula, Undefined};
use crate::run::Position;
use crate::search::Progress;
use crate::search::admissible::{self, HeuristicReport, Space};

pub(super) fn check(
    position: &Position,
    formula: &Formula,
    progress: &Progress,
) -> Result<HeuristicReport, Error> {
    let side = position
        .typed::<Puzzle>()
        .expect("a game checks its own worlds")
        .1
        .board
        .side();
    admissible::require_language(formula, &LANGUAGE)?;
    if side > 3 {
        return Err(Error::new(format!(
            "{side} x {side} has more than ten million million boards, too many for exact costs; \
             check on 3 x 3"
        )));
    }
    let heuristic = Heuristic::new(formula, side, progress).ok_or_else(admissible::cancelled)?;
    admissible::check(&mut Boards(heuristic), Board::solved(side), progress)
}

struct Boards<'a>(Heuristic<'a>);

impl Space for Boards<'_> {
    type State = Board;
    type Key = Board;

    fn key(&self, board: &Board) -> Board {
        *board
    }

    fn successors(&self, board: &Board) -> Vec<(char, Board)> {
        board
            .children()
            .map(|(way, child)| (way.letter(), child))
            .collect()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.is_solved()
    }

    fn estimate(&mut self, board: &Board) -> Result<f64, Undefined> {
        self.0.value(board)
    }

    fn draw(&self, board: &Board) -> String {
        board
            .tiles()
            .chunks(board.side())
            .map(|row| row.iter().join(" "))
            .join("\n")
    }
}
