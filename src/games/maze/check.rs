//! The heuristic check, over every cell that the start leads to.

use std::f64::consts::SQRT_2;

use itertools::Itertools;

use super::heuristics::{Heuristic, LANGUAGE};
use super::{Maze, writing};
use crate::model::{Cell, Error, Game};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

impl Checkable for Maze {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        if !self.has_path {
            return Err(Error::new(
                "no path leads to the goal, so there are no true costs to check against",
            ));
        }
        let heuristic = Heuristic::new(formula, self);
        Ok(Cells {
            maze: self,
            heuristic,
        })
    }
}

struct Cells<'a> {
    maze: &'a Maze,
    heuristic: Heuristic<'a>,
}

impl StateSpace for Cells<'_> {
    type State = Cell;
    type Key = Cell;

    fn starts(&self) -> Vec<Cell> {
        vec![self.maze.start]
    }

    fn key(&self, cell: &Cell) -> Cell {
        *cell
    }

    fn successors(&self, &cell: &Cell) -> Vec<(char, Cell)> {
        let steps = self.maze.grid.steps(cell);
        steps
            .map(|(action, next, _)| (Maze::letter(action), next))
            .collect()
    }

    fn cost(&self, from: &Cell, to: &Cell) -> f64 {
        let is_straight = from.manhattan(*to) == 1;
        let length = if is_straight { 1.0 } else { SQRT_2 };
        length * self.maze.entry_cost(*to).unwrap_or_default()
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.maze.goals.contains(cell)
    }

    fn estimate(&mut self, cell: &Cell) -> Result<f64, Undefined> {
        self.heuristic.value(*cell)
    }

    /// The cell's coordinates, and its surroundings with `@` on it.
    fn draw(&self, &here: &Cell) -> String {
        let letter = |cell: Cell| match cell {
            _ if cell == here => '@',
            _ if self.maze.goals.contains(&cell) => 'G',
            // A cost of several digits would not fit.
            _ => writing::symbol(self.maze.grid.terrain(cell))
                .parse()
                .unwrap_or('~'),
        };
        let row = |y| String::from_iter((here.x - 4..=here.x + 4).map(|x| letter(Cell::new(x, y))));
        let title = format!("{},{}", here.x, here.y);
        let rows = (here.y - 2..=here.y + 2).map(row).join("\n");
        format!("{title:9}\n{rows}")
    }
}
