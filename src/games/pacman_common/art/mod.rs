//! The art that both Pac-Man games share. Walls are thinner than their cells, so the corridors are
//! a cell and a half wide and the actors are drawn larger than a cell.

mod actors;
mod fixtures;
mod walls;

pub(crate) use actors::{PACMAN, catcher, ghost, ghost_ink, pacman, pacman_in_game, scared};
pub(crate) use fixtures::{capsule, dot};
pub(crate) use walls::{door, wall};

use self::fixtures::{IsWall, fixture};
use crate::model::Cell;
use crate::model::text::grid::{cells_of, letter_at};
use crate::scene::{Piece, Point};

/// A straight line from `from` to `to` that stops short of the actors who may stand on them.
pub(crate) fn sight_line(from: Cell, to: Cell) -> Vec<Point> {
    let from = Point::from(from);
    let to = Point::from(to);
    let margin = (0.7 / (to - from).length()).min(0.5);
    vec![from.towards(to, margin), to.towards(from, margin)]
}

/// The pieces of a map that is being drawn. `draw` is asked for every letter but `wall_letter`.
pub(crate) fn sketch(
    rows: &[Vec<char>],
    wall_letter: char,
    mut draw: impl FnMut(Cell, char, IsWall<'_>) -> Option<Piece>,
) -> Vec<Piece> {
    let is_wall = |cell| letter_at(rows, cell) == Some(wall_letter);
    let mut pieces = Vec::new();
    for (cell, letter) in cells_of(rows) {
        let drawn = if letter == wall_letter {
            Some(wall(cell, &is_wall))
        } else {
            draw(cell, letter, &is_wall)
        };
        if let Some(mut piece) = drawn {
            // A sketch may hold two of an actor, so every piece is numbered by its cell.
            piece.id = fixture(piece.id.kind, piece.art, cell).id;
            pieces.push(piece);
        }
    }
    pieces
}
