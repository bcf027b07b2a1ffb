//! A large board cut into square chunks, so that only those in view or changed are painted.

use bevy::prelude::{IRect, IVec2};
use itertools::Itertools;

use super::placement::vector;
use crate::scene::{Piece, Point};

/// The cells along a chunk's side.
pub const CHUNK: f32 = 16.0;

/// The number of chunks across and down. They are indexed row by row.
#[derive(Clone, Copy)]
pub struct ChunkGrid(IVec2);

impl ChunkGrid {
    pub fn new(board: Point) -> Self {
        Self((vector(board) / CHUNK).ceil().as_ivec2())
    }

    pub fn count(self) -> usize {
        self.0.element_product() as usize
    }

    /// The top left corner of the chunk with this index.
    pub fn corner(self, index: usize) -> Point {
        let across = self.0.x as usize;
        Point::new((index % across) as f32, (index / across) as f32) * CHUNK
    }

    /// The first and the last chunk that `piece` lies in.
    pub fn span(self, piece: &Piece) -> IRect {
        let corner = piece.centre - piece.size * 0.5;
        let chunk_of = |point: Point| {
            let cell = (point * CHUNK.recip()).cell();
            IVec2::new(cell.x, cell.y).clamp(IVec2::ZERO, self.0 - 1)
        };
        // A piece that ends on a chunk's edge is not in the next.
        IRect {
            min: chunk_of(corner),
            max: chunk_of(corner + piece.size - Point::square(0.01)),
        }
    }

    pub fn indices(self, span: IRect) -> impl Iterator<Item = usize> {
        let chunks = (span.min.y..=span.max.y).cartesian_product(span.min.x..=span.max.x);
        chunks.map(move |(y, x)| (y * self.0.x + x) as usize)
    }
}
