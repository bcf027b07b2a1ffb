//! The art that both maze games share. Walls keep back from their cells' edges, so the corridors
//! are a cell and a half wide and the actors are drawn larger than a cell.

mod actors;
mod walls;

pub(crate) use actors::{caught, frightened_ghost, ghost, pacman};
pub(crate) use walls::{door, wall};

use super::{Art, Effect, Ink, Piece, Point};
use crate::model::{Cell, MAX_SIDE};

/// Says whether a cell, which may be off the board, is a wall.
pub(crate) type IsWall<'a> = &'a dyn Fn(Cell) -> bool;

static DOT: Art = Art(include_str!("../../../assets/maze/dot.svg"));
static CAPSULE: Art = Art(include_str!("../../../assets/maze/capsule.svg"));

/// A piece that never moves, and so is known by its cell.
fn fixture(kind: &'static str, art: Art, cell: Cell) -> Piece {
    Piece::new(
        kind,
        cell.y as usize * MAX_SIDE + cell.x as usize,
        art,
        cell,
    )
}

pub(crate) fn dot(cell: Cell) -> Piece {
    Piece {
        layer: 2,
        leaving: Effect::Sparkle(Ink::Orange),
        ..fixture("dot", DOT, cell)
    }
}

pub(crate) fn capsule(cell: Cell) -> Piece {
    Piece {
        layer: 2,
        leaving: Effect::Burst(Ink::Sky),
        ..fixture("capsule", CAPSULE, cell)
    }
}

/// A straight line from `from` to `to` that stops short of the actors who may stand on them.
pub(crate) fn sight_line(from: Cell, to: Cell) -> Vec<Point> {
    let (from, to) = (Point::from(from), Point::from(to));
    let margin = (0.7 / (to - from).length()).min(0.5);
    vec![from.towards(to, margin), to.towards(from, margin)]
}

/// The pieces of a map that is being drawn. `piece` is asked for every letter but `wall_letter`.
pub(crate) fn sketch(
    rows: &[Vec<char>],
    wall_letter: char,
    mut piece: impl FnMut(Cell, char, IsWall<'_>) -> Option<Piece>,
) -> Vec<Piece> {
    let letter_at = |cell: Cell| {
        rows.get(usize::try_from(cell.y).ok()?)?
            .get(usize::try_from(cell.x).ok()?)
    };
    let is_wall = |cell| letter_at(cell) == Some(&wall_letter);
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        (0..)
            .zip(row)
            .map(move |(x, &letter)| (Cell::new(x, y), letter))
    });
    let pieces = cells.filter_map(|(cell, letter)| {
        let piece = if letter == wall_letter {
            wall(cell, &is_wall)
        } else {
            piece(cell, letter, &is_wall)?
        };
        // A sketch may hold two of an actor, so every piece is numbered by its cell.
        Some(Piece {
            id: fixture(piece.id.kind, piece.art, cell).id,
            ..piece
        })
    });
    pieces.collect()
}
