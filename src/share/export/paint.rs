//! Frames as pixels. Only the areas that have changed since the last frame are painted again.

use std::rc::Rc;
use std::sync::Arc;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::area::{Area, changes, merged};
use super::frame::{Board, Frame};
use super::pixels::{blend, copy, fill, transparent};
use super::stamps::{Stamp, Stamps};
use crate::scene::{Ink, Mark, Point, Pose};

/// Stamps that have been in none of this many frames are freed, so memory does not grow with time.
const FRAMES_KEPT: u32 = 60;

/// Paints the frames of one film, which all have one size and one theme.
pub struct Painter {
    pixels: Pixmap,
    /// The areas in which the last frame differs from the one before.
    changed: Vec<Area>,
    /// What the last frame shows, from the back.
    items: Vec<Item>,
    /// A board's marks last for a whole tick, so their stamps are not looked up for each frame.
    board_marks: Vec<StampedMarks>,
    stamps: Stamps,
    frames_painted: u32,
}

/// A stamp at its place in a frame.
struct Item {
    stamp: Rc<Stamp>,
    corner: Point,
    scale: f32,
    opacity: f32,
    /// The pixels that it may change.
    area: Area,
}

struct StampedMarks {
    marks: Arc<[Vec<Mark>; 2]>,
    scale: f32,
    /// Each with its corner, in pixels from the board's.
    stamps: [Vec<(Rc<Stamp>, Point)>; 2],
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            pixels: transparent(1, 1),
            changed: Vec::new(),
            items: Vec::new(),
            board_marks: Vec::new(),
            stamps: Stamps::default(),
            frames_painted: 0,
        }
    }
}

impl Painter {
    /// The last frame, fully opaque.
    pub fn pixels(&self) -> &Pixmap {
        &self.pixels
    }

    pub fn changed(&self) -> &[Area] {
        &self.changed
    }

    pub fn paint(&mut self, frame: &Frame) -> &Pixmap {
        let whole = Area::sized(frame.width, frame.height);
        let old_scales = self.board_marks.iter().map(|marks| marks.scale);
        let is_zooming = !old_scales.eq(frame.boards.iter().map(|board| board.scale));
        let items = self.items_of(frame, whole);
        if self.frames_painted == 0 {
            self.pixels = transparent(frame.width, frame.height);
            self.changed = vec![whole];
        } else {
            self.changed = merged(changes(&self.items, &items, |item| item.area), whole);
        }
        self.items = items;
        let [red, green, blue] = Ink::Ground.rgb(frame.theme);
        for &area in &self.changed {
            fill(&mut self.pixels, area, [red, green, blue, u8::MAX]);
            for item in &self.items {
                if let Some(part) = item.area.intersection(area) {
                    item.paint(&mut self.pixels, part);
                }
            }
        }
        self.frames_painted += 1;
        // Each step of a zoom has a whole set of stamps of its own.
        if is_zooming || self.frames_painted.is_multiple_of(FRAMES_KEPT) {
            self.stamps.free_unused(2 * self.pixels.pixels().len());
        }
        &self.pixels
    }

    fn items_of(&mut self, frame: &Frame, whole: Area) -> Vec<Item> {
        let mut items = Vec::new();
        let mut earlier = std::mem::take(&mut self.board_marks).into_iter();
        for board in &frame.boards {
            let is_current = |old: &StampedMarks| {
                Arc::ptr_eq(&old.marks, &board.marks) && old.scale == board.scale
            };
            let marks = earlier
                .next()
                .filter(is_current)
                .unwrap_or_else(|| self.stamp_marks(board));
            let clip = Area::sized(board.size.x as u32, board.size.y as u32)
                .moved(board.corner.x as i32, board.corner.y as i32);
            for (poses, marks) in board.layers().into_iter().zip(&marks.stamps) {
                for pose in poses {
                    items.extend(self.sprite(pose, board.origin, board.scale, clip));
                }
                for (stamp, corner) in marks {
                    items.extend(Item::new(
                        stamp.clone(),
                        board.origin + *corner,
                        1.0,
                        1.0,
                        clip,
                    ));
                }
            }
            self.board_marks.push(marks);
        }
        for mark in &frame.lettering {
            let (stamp, corner) = self.stamps.of_mark(mark, 1.0, frame.theme);
            items.extend(Item::new(stamp, corner, 1.0, 1.0, whole));
        }
        for icon in &frame.icons {
            items.extend(self.sprite(icon, Point::default(), 1.0, whole));
        }
        items
    }

    fn stamp_marks(&mut self, board: &Board) -> StampedMarks {
        let mut stamp = |mark| self.stamps.of_mark(mark, board.scale, board.theme);
        StampedMarks {
            stamps: board
                .marks
                .each_ref()
                .map(|marks| marks.iter().map(&mut stamp).collect()),
            marks: board.marks.clone(),
            scale: board.scale,
        }
    }

    fn sprite(&mut self, pose: &Pose, origin: Point, scale: f32, clip: Area) -> Option<Item> {
        let size = pose.size * scale;
        let mut corner = pose.centre * scale - size * (pose.scale / 2.0);
        if pose.scale == 1.0 {
            // On whole pixels a sprite stays sharp.
            corner = corner.round();
        }
        let stamp = self.stamps.of_art(pose.art, size);
        Item::new(stamp, origin + corner, pose.scale, pose.opacity, clip)
    }
}

impl Item {
    /// `None` if it lies outside `clip`.
    fn new(stamp: Rc<Stamp>, corner: Point, scale: f32, opacity: f32, clip: Area) -> Option<Self> {
        let size = Point::new(stamp.width as f32, stamp.height as f32) * scale;
        Some(Self {
            area: Area::between(corner, corner + size).intersection(clip)?,
            stamp,
            corner,
            scale,
            opacity,
        })
    }

    fn paint(&self, onto: &mut Pixmap, part: Area) {
        let (x, y) = (self.corner.x as i32, self.corner.y as i32);
        if self.scale == 1.0 && self.opacity == 1.0 {
            return self
                .stamp
                .for_tiles_in(part.moved(-x, -y), |tile, left, top| {
                    let draw = if tile.is_opaque { copy } else { blend };
                    draw(onto, &tile.pixels, x + left, y + top, part);
                });
        }
        // This is several times as slow, but few sprites shrink or fade at once.
        let mut patch = transparent(part.width(), part.height());
        let paint = PixmapPaint {
            opacity: self.opacity,
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        let offset = self.corner - part.corner();
        let placed = Transform::from_row(self.scale, 0.0, 0.0, self.scale, offset.x, offset.y);
        let size = Point::new(part.width() as f32, part.height() as f32);
        let [first, last] =
            [offset * -1.0, size - offset].map(|corner| corner * self.scale.recip());
        self.stamp
            .for_tiles_in(Area::around(first, last), |tile, left, top| {
                patch.draw_pixmap(left, top, tile.pixels.as_ref(), &paint, placed, None);
            });
        blend(onto, &patch, part.left, part.top, part);
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        let look = |item: &Self| {
            (
                Rc::as_ptr(&item.stamp),
                item.corner,
                item.scale,
                item.opacity,
                item.area,
            )
        };
        look(self) == look(other)
    }
}
