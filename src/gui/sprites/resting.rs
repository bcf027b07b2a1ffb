//! The pieces at rest on a large board, sorted into chunks, and the pixels that show them.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::{Entity, IRect, IVec2};
use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::chunks::{CHUNK, ChunkGrid};
use super::placement::Placement;
use super::terrain::{Terrain, Tile};
use crate::scene::{Art, Piece, Point, blended};

/// Art that is larger on screen is stretched from a picture of this size.
const LARGEST_ART: i32 = 512;

#[derive(Clone, Default)]
struct Chunk {
    /// From the lowest layer up.
    tiles: Vec<(Entity, Tile)>,
    has_changed: bool,
}

pub struct RestingPieces {
    grid: ChunkGrid,
    chunks: Vec<Chunk>,
    /// The terrain, if it has no entities.
    terrain: Option<Arc<Terrain>>,
    /// The first and the last chunk that each piece lies in.
    spans: EntityHashMap<IRect>,
    /// The view that `pixels` show, on a background of this colour.
    view: Option<(Placement, [u8; 3])>,
    pixels: Vec<[u8; 4]>,
    /// The art at the present scale, by its size.
    arts: FxHashMap<(Art, IVec2), Pixmap>,
}

/// The pixels of the window that a rectangle of the board covers.
fn on_screen(placement: Placement, corner: Point, size: Point) -> IRect {
    // `round` would send halves away from zero, and so change the size of a tile that straddles it.
    let rounded = |point| (placement.pixel(point) + 0.5).floor().as_ivec2();
    IRect {
        min: rounded(corner),
        max: rounded(corner + size),
    }
}

impl RestingPieces {
    pub fn new(board: Point) -> Self {
        let grid = ChunkGrid::new(board);
        Self {
            grid,
            chunks: vec![Chunk::default(); grid.count()],
            terrain: None,
            spans: EntityHashMap::default(),
            view: None,
            pixels: Vec::new(),
            arts: FxHashMap::default(),
        }
    }

    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.terrain.as_ref()
    }

    pub fn set_terrain(&mut self, terrain: Arc<Terrain>) {
        self.terrain = Some(terrain);
        self.view = None;
    }

    pub fn insert(&mut self, entity: Entity, piece: &Piece) {
        let span = self.grid.span(piece);
        for place in self.grid.indices(span) {
            let chunk = &mut self.chunks[place];
            let is_below = |(_, other): &(Entity, Tile)| other.layer <= piece.layer;
            let above = chunk.tiles.partition_point(is_below);
            chunk.tiles.insert(above, (entity, piece.into()));
            chunk.has_changed = true;
        }
        self.spans.insert(entity, span);
    }

    pub fn remove(&mut self, entity: Entity) {
        let Some(span) = self.spans.remove(&entity) else {
            return;
        };
        for place in self.grid.indices(span) {
            let chunk = &mut self.chunks[place];
            chunk.tiles.retain(|(other, _)| *other != entity);
            chunk.has_changed = true;
        }
    }

    /// Paints the chunks in view that have changed, or all of them if the view has. Gives the
    /// room's pixels if any was painted.
    pub fn paint(&mut self, placement: Placement, background: [u8; 3]) -> Option<&[u8]> {
        let room = placement.clip.as_irect();
        let old_view = self.view.replace((placement, background));
        let is_new_view = old_view != self.view;
        if old_view.is_none_or(|(old, _)| old.scale != placement.scale) {
            self.arts.clear();
        }
        let [red, green, blue] = background;
        let background = [red, green, blue, u8::MAX];
        self.pixels
            .resize(room.size().element_product() as usize, background);
        let mut canvas = Pixels {
            room,
            pixels: &mut self.pixels,
        };
        let mut has_painted = false;
        for (place, chunk) in self.chunks.iter_mut().enumerate() {
            let corner = self.grid.corner(place);
            let clip = on_screen(placement, corner, Point::square(CHUNK)).intersect(room);
            let is_stale = std::mem::take(&mut chunk.has_changed) || is_new_view;
            if !is_stale || clip.is_empty() {
                continue;
            }
            canvas.fill(clip, background);
            let terrain = self.terrain.iter().flat_map(|terrain| terrain.tiles(place));
            let pieces = chunk.tiles.iter().map(|&(_, tile)| tile);
            for tile in terrain.merge_by(pieces, |below, above| below.layer <= above.layer) {
                let whole = on_screen(placement, tile.centre - tile.size * 0.5, tile.size);
                if whole.intersect(clip).is_empty() {
                    continue;
                }
                let size = whole.size().min(IVec2::splat(LARGEST_ART));
                let art = self.arts.entry((tile.art, size));
                let art = art.or_insert_with(|| tile.art.rasterise(size.x as u32, size.y as u32));
                canvas.draw(art, whole, clip);
            }
            has_painted = true;
        }
        has_painted.then(|| self.pixels.as_flattened())
    }
}

/// The opaque pixels of a `room` of the window.
struct Pixels<'a> {
    room: IRect,
    pixels: &'a mut [[u8; 4]],
}

impl Pixels<'_> {
    /// The pixels of the window's row `y` that lie within `part`.
    fn row(&mut self, y: i32, part: IRect) -> &mut [[u8; 4]] {
        let first = (y - self.room.min.y) * self.room.width() + part.min.x - self.room.min.x;
        &mut self.pixels[first as usize..][..part.width() as usize]
    }

    fn fill(&mut self, part: IRect, colour: [u8; 4]) {
        for y in part.min.y..part.max.y {
            self.row(y, part).fill(colour);
        }
    }

    /// Stretches `art` over `whole`, as far as that lies within `clip`.
    fn draw(&mut self, art: &Pixmap, whole: IRect, clip: IRect) {
        let part = whole.intersect(clip);
        let (width, height) = (art.width() as usize, art.height() as usize);
        let (texels, _) = art.data().as_chunks::<4>();
        let texel =
            |offset: i32, length: i32, side: usize| offset as usize * side / length as usize;
        for y in part.min.y..part.max.y {
            let texel_row =
                &texels[texel(y - whole.min.y, whole.height(), height) * width..][..width];
            if width == whole.width() as usize {
                // This is most tiles, and it is several times as quick.
                let over = &texel_row[(part.min.x - whole.min.x) as usize..];
                for (pixel, over) in self.row(y, part).iter_mut().zip(over) {
                    *pixel = blended(*over, *pixel);
                }
                continue;
            }
            for (x, pixel) in (part.min.x - whole.min.x..).zip(self.row(y, part)) {
                *pixel = blended(texel_row[texel(x, whole.width(), width)], *pixel);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::{Rect, Vec2, World};

    use super::*;
    use crate::Catalog;
    use crate::run::testing::start;

    #[test]
    fn terrain_without_entities_is_painted_as_terrain_with_them() {
        let run = start(
            &Catalog::new().game("maze").unwrap(),
            "generated",
            "search",
            &[],
            0,
        );
        let picture = run.latest().picture();
        let [mut packed, mut spawned] = [(); 2].map(|()| RestingPieces::new(picture.size()));
        packed.set_terrain(Arc::new(Terrain::new(run.latest())));
        let mut world = World::new();
        for piece in picture.terrain() {
            spawned.insert(world.spawn_empty().id(), &piece);
        }
        let placement = Placement {
            origin: Vec2::ZERO,
            scale: 8.0,
            clip: Rect::new(0.0, 0.0, 248.0, 168.0),
        };
        let pixels = packed.paint(placement, [0; 3]).unwrap();
        assert!(!pixels.chunks(4).all_equal());
        assert!(Some(pixels) == spawned.paint(placement, [0; 3]));
    }
}
