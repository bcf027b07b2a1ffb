//! The heuristic check, over every solvable board of up to nine cells.

use super::goal::Goal;
use super::heuristics::{Heuristic, LANGUAGE};
use super::{Board, Puzzle};
use crate::model::Error;
use crate::params::formula::{Formula, Undefined};
use crate::run::Position;
use crate::search::HeuristicReport;
use crate::search::Progress;
use crate::search::admissible::{self, Space};

pub(super) fn check(
    position: &Position,
    formula: &Formula,
    progress: &Progress,
) -> Result<HeuristicReport, Error> {
    let (puzzle, _) = position
        .typed::<Puzzle>()
        .expect("a game checks its own levels");
    let goal = puzzle.goal;
    let solved = goal.board(goal.tiles);
    admissible::require_language(formula, &LANGUAGE)?;
    if solved.area() > 9 {
        let (width, height) = puzzle.dimensions();
        return Err(Error::new(format!(
            "{width} x {height} has over a million boards, too many for exact costs; check on 3 x 3"
        )));
    }
    let heuristic = Heuristic::new(formula, &solved, progress).ok_or_else(admissible::cancelled)?;
    admissible::check(&mut Boards { heuristic, goal }, solved, progress)
}

struct Boards<'a> {
    heuristic: Heuristic<'a>,
    goal: Goal,
}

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
        self.heuristic.value(board)
    }

    fn draw(&self, board: &Board) -> String {
        self.goal.tiles_of(board).rows("\n")
    }
}
