//! How a maze looks, and is played and drawn by hand.

use super::grid::number;
use super::pieces::{has_digit_costs, magnification, sketch, terrain, walker};
use super::{Action, Maze, State, writing};
use crate::model::text::brief;
use crate::model::{Cell, Direction, Game, Outcome};
use crate::scene::{Brush, Click, Editing, Hotspot, Ink, Key, Look, Mark, Piece, Point, View};

/// In a larger maze the costs would be too small to read.
const MOST_LABELS: usize = 40 * 40;

const BRUSHES: &[Brush] = &[
    Brush::new('#', "wall").aliases("%█"),
    Brush::new('.', "floor").aliases(" "),
    Brush::new('S', "start").aliases("A").unique(),
    Brush::new('G', "goal").aliases("BE").unique(),
    Brush::new('2', "cost 2"),
    Brush::new('3', "cost 3"),
    Brush::new('4', "cost 4"),
    Brush::new('5', "cost 5"),
    Brush::new('6', "cost 6"),
    Brush::new('7', "cost 7"),
    Brush::new('8', "cost 8"),
    Brush::new('9', "cost 9"),
];

impl View for Maze {
    const LOOK: Look = Look::new("Maze", "Find the cheapest path from the start to the flag.")
        .remaining("cells from the goal")
        .one_remaining("cell from the goal")
        .preferring_overview()
        .pace(6.0)
        .controls("Click a neighbouring cell, or use the arrow keys or WASD.")
        .editing(Editing::Grid {
            brushes: BRUSHES,
            extension: "txt",
        });

    const PLAIN_RULES: &'static [(&'static str, &'static str)] = writing::PLAIN_RULES;

    fn size(&self) -> Point {
        Point::new(self.grid.width as f32, self.grid.height as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        terrain(self)
    }

    fn marks(&self, _: &State) -> Vec<Mark> {
        let grid = &self.grid;
        if grid.area() > MOST_LABELS || has_digit_costs(grid) {
            return Vec::new();
        }
        let label = |cell: Cell| {
            let cost = self.entry_cost(cell).filter(|&cost| cost != 1.0)?;
            let centre = Point::from(cell) - Point::new(0.0, 0.22);
            Some(Mark::fitted(cost.to_string(), centre, 0.8, 0.36, Ink::Text))
        };
        grid.cells().filter_map(label).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        vec![walker(state.cell).with_size(Point::square(magnification(self)))]
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        if self.outcome(state).is_some() {
            return Vec::new();
        }
        let hotspot = |action| {
            let (next, cost) = self.grid.step(state.cell, action);
            let hint = format!("Step here, at a cost of {}", brief(number(cost)));
            let click = Click::Play(Self::letter(action));
            Hotspot::new(next, Point::square(1.0), hint, click)
        };
        self.grid.actions(state.cell).map(hotspot).collect()
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(Direction::Up) => Some(Action::Up),
            Key::Arrow(Direction::Down) => Some(Action::Down),
            Key::Arrow(Direction::Left) => Some(Action::Left),
            Key::Arrow(Direction::Right) => Some(Action::Right),
            _ => None,
        }
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win => format!("Goal reached at a cost of {}", brief(state.cost())),
            _ => "No path leads to the goal".to_owned(),
        }
    }

    fn map(&self, state: &State) -> Option<String> {
        Some(writing::text(self, state.cell))
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        sketch(rows)
    }
}
