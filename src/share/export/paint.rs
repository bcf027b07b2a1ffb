//! Frames as pixels. Only the areas that have changed since the last frame are painted again.

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use rustc_hash::FxHashMap;

use super::area::{Area, changes, merged};
use super::frame::{Board, Frame};
use super::pixels::{background, blend, copy, transparent};
use super::svg;
use crate::scene::{Art, Mark, Point, Pose, Theme, parse_svg};

/// Paints the frames of one export, which all have one size and one theme.
#[derive(Default)]
pub struct Painter {
    sprites: Sprites,
    last: Option<Painted>,
}

/// A frame and its pixels.
struct Painted {
    frame: Frame,
    pixels: Pixmap,
    /// Marks are slow to draw, and change less often than sprites do, so they have layers of their own.
    lettering: Pixmap,
    board_marks: Vec<[Pixmap; 2]>,
}

#[derive(Default)]
struct Sprites(FxHashMap<(Art, u32, u32), Pixmap>);

impl Painter {
    /// The frame, fully opaque.
    pub fn paint(&mut self, frame: &Frame) -> &Pixmap {
        self.last.take_if(|last| !last.has_layout_of(frame));
        let mut changed = Vec::new();
        let last = self.last.get_or_insert_with(|| {
            let blank = Painted::blank(frame);
            changed.push(Area::of(&blank.pixels));
            blank
        });
        changed.extend(last.advance_to(frame));
        for area in merged(changed, Area::of(&last.pixels)) {
            last.repaint(area, &mut self.sprites);
        }
        &last.pixels
    }
}

impl Painted {
    /// The layout of `frame`, with nothing in it.
    fn blank(frame: &Frame) -> Self {
        let empty = |board: &Board| Board {
            poses: Vec::new(),
            marks: Default::default(),
            sparks: Vec::new(),
            ..*board
        };
        let layers = |board| {
            let area = area_of_board(board);
            [(); 2].map(|()| transparent(area.width(), area.height()))
        };
        Self {
            frame: Frame {
                boards: frame.boards.iter().map(empty).collect(),
                lettering: Vec::new(),
                ..*frame
            },
            pixels: transparent(frame.width, frame.height),
            lettering: transparent(frame.width, frame.height),
            board_marks: frame.boards.iter().map(layers).collect(),
        }
    }

    fn has_layout_of(&self, frame: &Frame) -> bool {
        let layout = |board: &Board| (board.corner, board.size, board.scale);
        self.frame
            .boards
            .iter()
            .map(layout)
            .eq(frame.boards.iter().map(layout))
    }

    /// Brings the layers of marks up to date, and gives the areas in which `frame` is different.
    fn advance_to(&mut self, frame: &Frame) -> Vec<Area> {
        let last = std::mem::replace(&mut self.frame, frame.clone());
        let lettering = [&last.lettering[..], &frame.lettering];
        let mut changed = update_layer(&mut self.lettering, lettering, 1.0, frame.theme);
        for ((old, new), layers) in last
            .boards
            .iter()
            .zip(&frame.boards)
            .zip(&mut self.board_marks)
        {
            let (scale, whole) = (new.scale, area_of_board(new));
            let mut areas = Vec::new();
            for (layer, before, now) in itertools::izip!(layers, &old.marks, &new.marks) {
                areas.extend(update_layer(layer, [before, now], scale, new.theme));
            }
            areas.extend(changes(&old.poses, &new.poses, |pose| {
                area_of_pose(pose, scale)
            }));
            areas.extend(changes(&old.sparks, &new.sparks, |mark| {
                area_of_mark(mark, scale)
            }));
            let areas = areas
                .into_iter()
                .map(|area| area.moved(whole.left, whole.top));
            changed.extend(areas.filter_map(|area| area.intersection(whole)));
        }
        changed
    }

    fn repaint(&mut self, area: Area, sprites: &mut Sprites) {
        let theme = self.frame.theme;
        let mut patch = background(area.width(), area.height(), theme);
        blend(&mut patch, &self.lettering, -area.left, -area.top);
        copy(&mut self.pixels, &patch, area.left, area.top);
        for (board, layers) in self.frame.boards.iter().zip(&self.board_marks) {
            let whole = area_of_board(board);
            let Some(shown) = area.intersection(whole) else {
                continue;
            };
            let part = shown.moved(-whole.left, -whole.top);
            let mut patch = background(part.width(), part.height(), theme);
            let is_inside =
                |pose: &&Pose| area_of_pose(pose, board.scale).intersection(part).is_some();
            let (actors, scenery): (Vec<_>, Vec<_>) = board
                .poses
                .iter()
                .filter(is_inside)
                .partition(|pose| pose.is_actor);
            for (poses, marks) in [scenery, actors].into_iter().zip(layers) {
                for pose in poses {
                    sprites.paint(&mut patch, part, pose, board.scale);
                }
                blend(&mut patch, marks, -part.left, -part.top);
            }
            let sparks = marks_in(part, &board.sparks, board.scale);
            paint_marks(&mut patch, part, &sparks, board.scale, board.theme);
            copy(&mut self.pixels, &patch, shown.left, shown.top);
        }
    }
}

impl Sprites {
    /// Paints `pose` on `patch`, which is this `part` of its board.
    fn paint(&mut self, patch: &mut Pixmap, part: Area, pose: &Pose, scale: f32) {
        let size = pose.size * scale;
        let (width, height) = (size.x.ceil() as u32, size.y.ceil() as u32);
        let sprite = self.0.entry((pose.art, width, height));
        let sprite = sprite.or_insert_with(|| pose.art.rasterise(width, height));
        let mut corner = pose.centre * scale - size * (pose.scale / 2.0);
        if pose.scale == 1.0 {
            // On whole pixels a sprite stays sharp.
            corner = Point::new(corner.x.round(), corner.y.round());
        }
        let Point { x, y } = corner - Point::new(part.left as f32, part.top as f32);
        if pose.scale == 1.0 && pose.opacity == 1.0 {
            return blend(patch, sprite, x as i32, y as i32);
        }
        let paint = PixmapPaint {
            opacity: pose.opacity,
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        let placed = Transform::from_row(pose.scale, 0.0, 0.0, pose.scale, x, y);
        patch.draw_pixmap(0, 0, sprite.as_ref(), &paint, placed, None);
    }
}

/// Changes `layer` from a picture of the `old` marks to one of the `new`, and gives the areas changed.
fn update_layer(
    layer: &mut Pixmap,
    [old, new]: [&[Mark]; 2],
    scale: f32,
    theme: Theme,
) -> Vec<Area> {
    let changed = changes(old, new, |mark| area_of_mark(mark, scale));
    let areas = merged(changed, Area::of(layer));
    for &area in &areas {
        // Clipping moves a thin line by up to a pixel, so each mark is painted whole.
        let marks = marks_in(area, new, scale);
        let reach = marks
            .iter()
            .map(|mark| area_of_mark(mark, scale))
            .fold(area, Area::union);
        let reach = reach.intersection(Area::of(layer)).unwrap_or(area);
        let mut patch = transparent(reach.width(), reach.height());
        paint_marks(&mut patch, reach, &marks, scale, theme);
        let mut inside = transparent(area.width(), area.height());
        copy(
            &mut inside,
            &patch,
            reach.left - area.left,
            reach.top - area.top,
        );
        copy(layer, &inside, area.left, area.top);
    }
    areas
}

/// Those of `marks` that reach into `area`.
fn marks_in(area: Area, marks: &[Mark], scale: f32) -> Vec<Mark> {
    let is_inside = |mark: &&Mark| area_of_mark(mark, scale).intersection(area).is_some();
    marks.iter().filter(is_inside).cloned().collect()
}

/// Paints `marks` on `patch`, which is this `area` of their layer.
fn paint_marks(patch: &mut Pixmap, area: Area, marks: &[Mark], scale: f32, theme: Theme) {
    if !marks.is_empty() {
        let layer = svg::layer(marks, scale, theme, area.right as u32, area.bottom as u32);
        let to_patch = Transform::from_translate(-area.left as f32, -area.top as f32);
        resvg::render(&parse_svg(&layer), to_patch, &mut patch.as_mut());
    }
}

fn area_of_board(board: &Board) -> Area {
    let size = board.size * board.scale;
    let (left, top) = (board.corner.x as i32, board.corner.y as i32);
    Area {
        left,
        top,
        right: left + size.x.ceil() as i32,
        bottom: top + size.y.ceil() as i32,
    }
}

fn area_of_pose(pose: &Pose, scale: f32) -> Area {
    let half = pose.size * (pose.scale / 2.0);
    Area::around((pose.centre - half) * scale, (pose.centre + half) * scale)
}

fn area_of_mark(mark: &Mark, scale: f32) -> Area {
    let [top_left, bottom_right] = mark.painted_bounds();
    Area::around(top_left * scale, bottom_right * scale)
}
