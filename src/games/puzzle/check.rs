//! The heuristic check, over every solvable board of up to nine cells.

use super::goal::Goal;
use super::heuristics::{Heuristic, LANGUAGE};
use super::{Board, Puzzle};
use crate::model::Error;
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace, cancelled};

impl Checkable for Puzzle {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &'a Settings,
        progress: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        let goal = self.goal;
        let solved = goal.board(goal.tiles);
        if solved.area() > 9 {
            let (width, height) = self.dimensions();
            return Err(Error::new(format!(
                "{width} x {height} has over a million boards, too many for exact costs; check on 3 x 3"
            )));
        }
        let heuristic = Heuristic::new(formula, &solved, progress).ok_or_else(cancelled)?;
        Ok(Boards { heuristic, goal })
    }
}

struct Boards<'a> {
    heuristic: Heuristic<'a>,
    goal: Goal,
}

impl StateSpace for Boards<'_> {
    type State = Board;
    type Key = Board;

    fn starts(&self) -> Vec<Board> {
        vec![self.goal.board(self.goal.tiles)]
    }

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
