//! The pieces that both caves have, each on its layer.

use super::art::{self, Walker};
use crate::model::{Cell, Direction};
use crate::scene::{Art, Effect, Ink, Piece, PieceKind, Point};

// The layers, from the back.
const FLOOR_LAYER: u8 = 0;
const WALL_LAYER: u8 = 1;
const DIRT_LAYER: u8 = 2;
const GLOOM_LAYER: u8 = 3;
const LAMPLIGHT_LAYER: u8 = 4;
pub(crate) const EXIT_LAYER: u8 = 5;
const GEM_LAYER: u8 = 6;
const ROCK_LAYER: u8 = 7;
pub(crate) const BUTTERFLY_LAYER: u8 = 8;
pub(crate) const CRAB_LAYER: u8 = 9;
pub(crate) const AVATAR_LAYER: u8 = 10;

/// The number of the lamp's piece, which no other scenery has.
pub(crate) const LAMPLIGHT: usize = u32::MAX as usize;

/// A larger cave has its floor as one piece, which halves its entities.
pub(crate) const MOST_FLOOR_TILES: usize = 100 * 100;

pub(crate) fn floor(number: usize, cell: Cell) -> Piece {
    Piece::new(PieceKind::Scenery, number, art::floor(texture(cell)), cell).with_layer(FLOOR_LAYER)
}

/// One piece for the whole of a cave of this `size`: the gloom over its floor tiles if it has
/// those, or else its floor.
pub(crate) fn backdrop(number: usize, size: Point, has_floor_tiles: bool) -> Piece {
    let (art, layer) = match has_floor_tiles {
        true => (art::GLOOM, GLOOM_LAYER),
        false => (art::FLAT_FLOOR, FLOOR_LAYER),
    };
    let piece = Piece::new(PieceKind::Scenery, number, art, size * 0.5);
    piece.with_size(size).with_layer(layer)
}

/// `arts` are from [`art::wall_and_overhang`].
pub(crate) fn wall(number: usize, cell: Cell, arts: [Art; 2], casts_shadow: bool) -> Piece {
    let art = arts[usize::from(casts_shadow)];
    tile(PieceKind::Wall, number, art, cell, casts_shadow).with_layer(WALL_LAYER)
}

pub(crate) fn lamplight(cell: Cell) -> Piece {
    Piece::new(PieceKind::Scenery, LAMPLIGHT, art::LAMPLIGHT, cell)
        .with_size(Point::square(7.0))
        .with_layer(LAMPLIGHT_LAYER)
}

pub(crate) fn fallen_miner(kind: PieceKind, number: usize, cell: Cell) -> Piece {
    Piece::new(kind, number, art::FALLEN, cell).with_size(Point::square(1.5))
}

pub(crate) fn walker(kind: PieceKind, number: usize, frames: &'static Walker, cell: Cell) -> Piece {
    Piece {
        stride: &frames[1..],
        ..Piece::new(kind, number, frames[0], cell)
    }
}

/// A number that differs between neighbouring cells, with no pattern that the eye finds.
pub(crate) fn texture(cell: Cell) -> usize {
    (cell.x * 7 + cell.y * 13 + cell.x * cell.y / 3) as usize
}

/// A tile whose sprite also covers the cell below if it `casts_shadow`.
fn tile(kind: PieceKind, number: usize, art: Art, cell: Cell, casts_shadow: bool) -> Piece {
    let piece = Piece::new(kind, number, art, cell);
    let shadow = Point::new(0.0, f32::from(casts_shadow));
    Piece {
        centre: piece.centre + shadow * 0.5,
        size: piece.size + shadow,
        ..piece
    }
}

/// It crumbles on the sides that are `open`, given in the order of [`Direction::ALL`].
pub(crate) fn dirt(number: usize, cell: Cell, open: [bool; 4]) -> Piece {
    let art = art::dirt(open, texture(cell));
    tile(
        PieceKind::Dirt,
        number,
        art,
        cell,
        open[Direction::Down as usize],
    )
    .with_layer(DIRT_LAYER)
    .with_leaving(Effect::Crumble(Ink::Orange))
}

pub(crate) fn gem(number: usize, cell: Cell) -> Piece {
    Piece::new(PieceKind::Gem, number, *art::GLOWING_GEM, cell)
        .with_size(Point::square(art::GLOW_SIZE))
        .with_layer(GEM_LAYER)
        .with_leaving(Effect::Collect)
}

pub(crate) fn exit(number: usize, cell: Cell, is_open: bool) -> Piece {
    let (art, side) = match is_open {
        true => (*art::EXIT_OPEN, art::GLOW_SIZE),
        false => (art::EXIT_CLOSED, 1.0),
    };
    let exit = Piece::new(PieceKind::Exit, number, art, cell);
    exit.with_size(Point::square(side)).with_layer(EXIT_LAYER)
}

pub(crate) fn rock(number: usize, centre: Point) -> Piece {
    Piece::new(PieceKind::Rock, number, art::ROCK, centre).with_layer(ROCK_LAYER)
}

pub(crate) fn avatar(number: usize, cell: Cell, facing: Direction, is_digging: bool) -> Piece {
    let miner = &art::MINER[facing as usize];
    let frames = if is_digging {
        &miner.digging
    } else {
        &miner.walking
    };
    Piece {
        facing: Some(facing),
        ..walker(PieceKind::Avatar, number, frames, cell).with_layer(AVATAR_LAYER)
    }
}
