//! Pieces that never move.

use crate::model::{Cell, MAX_SIDE};
use crate::scene::{Art, Effect, Ink, Piece, PieceKind};

/// A piece that never moves, so that its cell can serve as its id.
pub(super) fn fixture(kind: PieceKind, art: Art, cell: Cell) -> Piece {
    let number = cell.y as usize * MAX_SIDE + cell.x as usize;
    Piece::new(kind, number, art, cell)
}

/// Says whether a cell, which may be off the board, is a wall.
pub(crate) type IsWall<'a> = &'a dyn Fn(Cell) -> bool;

static DOT: Art = Art(include_str!("../../../../assets/maze/dot.svg"));

static CAPSULE: Art = Art(include_str!("../../../../assets/maze/capsule.svg"));

pub(crate) fn dot(cell: Cell) -> Piece {
    let dot = fixture(PieceKind::Dot, DOT, cell);
    dot.with_layer(2).with_leaving(Effect::Shrink)
}

pub(crate) fn capsule(cell: Cell) -> Piece {
    let capsule = fixture(PieceKind::Capsule, CAPSULE, cell);
    capsule.with_layer(2).with_leaving(Effect::Burst(Ink::Sky))
}
