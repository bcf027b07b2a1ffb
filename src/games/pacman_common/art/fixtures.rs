//! Pieces that never move.

use crate::model::{Cell, MAX_SIDE};
use crate::scene::{Art, Effect, Ink, Piece, PieceKind};

/// A piece that never moves, and so is known by its cell.
pub(super) fn fixture(kind: PieceKind, art: Art, cell: Cell) -> Piece {
    Piece::new(
        kind,
        cell.y as usize * MAX_SIDE + cell.x as usize,
        art,
        cell,
    )
}

/// Says whether a cell, which may be off the board, is a wall.
pub(crate) type IsWall<'a> = &'a dyn Fn(Cell) -> bool;

static DOT: Art = Art(include_str!("../../../../assets/maze/dot.svg"));

static CAPSULE: Art = Art(include_str!("../../../../assets/maze/capsule.svg"));

pub(crate) fn dot(cell: Cell) -> Piece {
    Piece {
        layer: 2,
        leaving: Effect::Shrink,
        ..fixture(PieceKind::Dot, DOT, cell)
    }
}

pub(crate) fn capsule(cell: Cell) -> Piece {
    Piece {
        layer: 2,
        leaving: Effect::Burst(Ink::Sky),
        ..fixture(PieceKind::Capsule, CAPSULE, cell)
    }
}
