//! Sprites and marks as pixels, rasterised once and then copied into any number of frames.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;
use rustc_hash::FxHashMap;

use super::area::Area;
use super::pixels::transparent;
use super::svg;
use crate::scene::{Art, Mark, Point, Theme, parse_svg};

/// A stamp is rasterised in squares of this many pixels, each when it is first seen. The floor of
/// a large board would otherwise take gigabytes in a close-up.
const TILE: i32 = 256;

/// A sprite at one size, or a mark.
pub struct Stamp {
    pub width: u32,
    pub height: u32,
    svg: Rc<Svg>,
    /// By column and row. `None` is transparent all over.
    tiles: RefCell<FxHashMap<(i32, i32), Option<Tile>>>,
    is_in_use: Cell<bool>,
}

/// SVG that is parsed when it is first drawn.
struct Svg {
    text: String,
    tree: OnceCell<Tree>,
}

pub struct Tile {
    pub pixels: Pixmap,
    pub is_opaque: bool,
}

#[derive(Default)]
pub struct Stamps {
    arts: FxHashMap<Art, Rc<Svg>>,
    of_arts: FxHashMap<(Art, u32, u32), Rc<Stamp>>,
    /// By their SVG, so that the same mark on every cell has one stamp.
    of_marks: FxHashMap<String, Rc<Stamp>>,
}

impl Stamps {
    /// `art` stretched over `size`, in pixels.
    pub fn of_art(&mut self, art: Art, size: Point) -> Rc<Stamp> {
        let (width, height) = (size.x.ceil() as u32, size.y.ceil() as u32);
        let stamp = self.of_arts.entry((art, width, height)).or_insert_with(|| {
            let svg = self
                .arts
                .entry(art)
                .or_insert_with(|| Svg::new(art.0.to_owned()));
            Stamp::new(svg.clone(), width, height)
        });
        stamp.taken()
    }

    /// `mark` at `scale` pixels to a unit, and the whole pixel at which its top left corner goes.
    pub fn of_mark(&mut self, mark: &Mark, scale: f32, theme: Theme) -> (Rc<Stamp>, Point) {
        let [top_left, bottom_right] = mark.painted_bounds();
        let area = Area::around(top_left * scale, bottom_right * scale);
        let text = svg::single(mark, scale, theme, area);
        let stamp = self.of_marks.entry(text);
        let stamp = stamp.or_insert_with_key(|text| {
            Stamp::new(Svg::new(text.clone()), area.width(), area.height())
        });
        (stamp.taken(), area.corner())
    }

    /// Frees what has not been asked for since the last call, and the tiles of any stamp that has
    /// more of them than cover `most_pixels`.
    pub fn free_unused(&mut self, most_pixels: usize) {
        let keep = |stamp: &mut Rc<Stamp>| {
            let mut tiles = stamp.tiles.borrow_mut();
            if tiles.len() * (TILE * TILE) as usize > most_pixels {
                tiles.clear();
            }
            stamp.is_in_use.take() || Rc::strong_count(stamp) > 1
        };
        self.of_arts.retain(|_, stamp| keep(stamp));
        self.of_marks.retain(|_, stamp| keep(stamp));
    }
}

impl Svg {
    fn new(text: String) -> Rc<Self> {
        let tree = OnceCell::new();
        Rc::new(Self { text, tree })
    }
}

impl Stamp {
    fn new(svg: Rc<Svg>, width: u32, height: u32) -> Rc<Self> {
        Rc::new(Self {
            width,
            height,
            svg,
            tiles: RefCell::default(),
            is_in_use: Cell::new(true),
        })
    }

    fn taken(self: &Rc<Self>) -> Rc<Self> {
        self.is_in_use.set(true);
        self.clone()
    }

    /// Gives `draw` each tile that reaches into this `part` of the stamp, with the tile's corner.
    pub fn for_tiles_in(&self, part: Area, mut draw: impl FnMut(&Tile, i32, i32)) {
        let Some(part) = part.intersection(Area::sized(self.width, self.height)) else {
            return;
        };
        let mut tiles = self.tiles.borrow_mut();
        for row in part.top / TILE..=(part.bottom - 1) / TILE {
            for column in part.left / TILE..=(part.right - 1) / TILE {
                let (left, top) = (column * TILE, row * TILE);
                let tile = tiles.entry((column, row));
                if let Some(tile) = tile.or_insert_with(|| self.rasterise(left, top)) {
                    draw(tile, left, top);
                }
            }
        }
    }

    fn rasterise(&self, left: i32, top: i32) -> Option<Tile> {
        let tree = self.svg.tree.get_or_init(|| parse_svg(&self.svg.text));
        let side = |whole: u32, start: i32| (whole - start as u32).min(TILE as u32);
        let mut pixels = transparent(side(self.width, left), side(self.height, top));
        let across = self.width as f32 / tree.size().width();
        let down = self.height as f32 / tree.size().height();
        let placed = Transform::from_row(across, 0.0, 0.0, down, -left as f32, -top as f32);
        resvg::render(tree, placed, &mut pixels.as_mut());
        let alphas = pixels
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .map(|pixel| pixel[3]);
        let (least, most) = alphas.fold((u8::MAX, 0), |(least, most), alpha| {
            (least.min(alpha), most.max(alpha))
        });
        let is_opaque = least == u8::MAX;
        (most > 0).then_some(Tile { pixels, is_opaque })
    }
}
