//! The terrain of a board that is too large to have an entity for each piece of it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::chunks::ChunkGrid;
use crate::run::Position;
use crate::scene::{Art, Piece, Point};

/// What is painted of a piece at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile<A = Art> {
    pub art: A,
    pub centre: Point,
    pub size: Point,
    pub layer: u8,
}

impl From<&Piece> for Tile {
    fn from(piece: &Piece) -> Self {
        Self {
            art: piece.art,
            centre: piece.centre,
            size: piece.size,
            layer: piece.layer,
        }
    }
}

impl<A> Tile<A> {
    fn with_art<B>(self, art: B) -> Tile<B> {
        Tile {
            art,
            centre: self.centre,
            size: self.size,
            layer: self.layer,
        }
    }
}

pub struct Terrain {
    /// Any position of its level.
    position: Position,
    arts: IndexSet<Art, FxBuildHasher>,
    /// Each chunk's tiles from the lowest layer up. An index into `arts` halves a tile's size.
    chunks: Vec<Vec<Tile<u16>>>,
}

impl Terrain {
    pub fn new(position: &Position) -> Self {
        let grid = ChunkGrid::new(position.picture().size());
        let mut arts = IndexSet::default();
        let mut chunks = vec![Vec::new(); grid.count()];
        for piece in position.picture().terrain() {
            let tile = Tile::from(&piece).with_art(arts.insert_full(piece.art).0 as u16);
            for index in grid.indices(grid.span(&piece)) {
                chunks[index].push(tile);
            }
        }
        for tiles in &mut chunks {
            tiles.sort_by_key(|tile| tile.layer);
            tiles.shrink_to_fit();
        }
        Self {
            position: position.clone(),
            arts,
            chunks,
        }
    }

    pub fn is_of(&self, position: &Position) -> bool {
        self.position.shares_level_with(position)
    }

    /// The tiles of the chunk with this index, from the lowest layer up.
    pub fn tiles(&self, chunk: usize) -> impl Iterator<Item = Tile> {
        let tiles = self.chunks[chunk].iter();
        tiles.map(|tile| tile.with_art(self.arts[usize::from(tile.art)]))
    }
}
