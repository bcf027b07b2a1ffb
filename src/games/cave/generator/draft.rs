//! A cave's letters while it is being drawn.

use itertools::iproduct;

use crate::model::text::grid::{letter_at, text_of};
use crate::model::{Cell, Dice, Direction};

pub(super) struct Draft {
    rows: Vec<Vec<char>>,
}

impl Draft {
    /// Dirt inside a wall.
    pub fn new(width: i32, height: i32) -> Self {
        let width = width as usize;
        let height = height as usize;
        let mut rows = vec![vec!['w'; width]; height];
        for row in &mut rows[1..height - 1] {
            row[1..width - 1].fill('.');
        }
        Self { rows }
    }

    pub fn map(&self) -> String {
        text_of(&self.rows)
    }

    pub fn at(&self, cell: Cell) -> Option<char> {
        letter_at(&self.rows, cell)
    }

    pub fn set(&mut self, cell: Cell, letter: char) {
        self.rows[cell.y as usize][cell.x as usize] = letter;
    }

    /// A random cell inside the outer wall.
    pub fn anywhere(&self, dice: &mut Dice) -> Cell {
        let x = dice.between(1..=self.rows[0].len() as i32 - 2);
        let y = dice.between(1..=self.rows.len() as i32 - 2);
        Cell::new(x, y)
    }

    /// A random cell that is still dirt.
    pub fn dirt(&self, dice: &mut Dice) -> Cell {
        std::iter::repeat_with(|| self.anywhere(dice))
            .find(|&cell| self.at(cell) == Some('.'))
            .unwrap_or_default()
    }

    /// Turns each rock that lies on another into dirt.
    pub fn unstack_rocks(&mut self) {
        for (y, x) in iproduct!(1..self.rows.len(), 0..self.rows[0].len()) {
            if self.rows[y][x] == 'o' && self.rows[y - 1][x] == 'o' {
                self.rows[y - 1][x] = '.';
            }
        }
    }

    /// Paints those of `cells` that are still dirt, and gives their number. Rocks go only where
    /// something holds them up.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, letter: char) -> i32 {
        let mut painted = 0;
        for cell in cells {
            let below = self.at(cell.step(Direction::Down));
            let is_held = matches!(below, Some('w' | '.' | 'x' | 'o'));
            if self.at(cell) == Some('.') && (letter != 'o' || is_held) {
                self.set(cell, letter);
                painted += 1;
            }
        }
        painted
    }
}

pub(super) fn line(start: Cell, direction: Direction, length: i32) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |cell| Some(cell.step(direction))).take(length as usize)
}
