//! The pieces at rest on a large board, sorted into chunks, and the pixels that show them.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::{Entity, IRect, IVec2};
use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::placement::{Placement, vector};
use crate::scene::{Art, Piece, Point, Pose, blended};

/// The cells along a chunk's side.
const CHUNK: f32 = 16.0;

/// Art that is larger on screen is stretched from a picture of this size.
const LARGEST_ART: i32 = 512;

#[derive(Clone, Default)]
struct Chunk {
    /// From the lowest layer up.
    tiles: Vec<(Entity, Pose)>,
    has_changed: bool,
}

pub struct RestingPieces {
    /// The chunks across and down.
    count: IVec2,
    chunks: Vec<Chunk>,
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
        let count = (vector(board) / CHUNK).ceil().as_ivec2();
        Self {
            count,
            chunks: vec![Chunk::default(); count.element_product() as usize],
            spans: EntityHashMap::default(),
            view: None,
            pixels: Vec::new(),
            arts: FxHashMap::default(),
        }
    }

    fn places(&self, span: IRect) -> impl Iterator<Item = usize> + use<> {
        let across = self.count.x;
        let cells = (span.min.y..=span.max.y).cartesian_product(span.min.x..=span.max.x);
        cells.map(move |(y, x)| (y * across + x) as usize)
    }

    pub fn insert(&mut self, entity: Entity, piece: &Piece) {
        let corner = piece.centre - piece.size * 0.5;
        let chunk_of = |point: Point| {
            let cell = (point * CHUNK.recip()).cell();
            IVec2::new(cell.x, cell.y).clamp(IVec2::ZERO, self.count - 1)
        };
        // A piece that ends on a chunk's edge is not in the next.
        let span = IRect {
            min: chunk_of(corner),
            max: chunk_of(corner + piece.size - Point::square(0.01)),
        };
        for place in self.places(span) {
            let chunk = &mut self.chunks[place];
            let is_below = |(_, other): &(Entity, Pose)| other.layer <= piece.layer;
            let above = chunk.tiles.partition_point(is_below);
            chunk.tiles.insert(above, (entity, piece.at_rest()));
            chunk.has_changed = true;
        }
        self.spans.insert(entity, span);
    }

    pub fn remove(&mut self, entity: Entity) {
        let Some(span) = self.spans.remove(&entity) else {
            return;
        };
        for place in self.places(span) {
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
        for (place, chunk) in (0..).zip(&mut self.chunks) {
            let corner =
                Point::new((place % self.count.x) as f32, (place / self.count.x) as f32) * CHUNK;
            let clip = on_screen(placement, corner, Point::square(CHUNK)).intersect(room);
            let is_stale = std::mem::take(&mut chunk.has_changed) || is_new_view;
            if !is_stale || clip.is_empty() {
                continue;
            }
            canvas.fill(clip, background);
            for (_, tile) in &chunk.tiles {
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
