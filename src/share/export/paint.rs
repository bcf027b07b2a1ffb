//! Frames as pixels.

use resvg::tiny_skia::{BlendMode, Color, FilterQuality, Pixmap, PixmapPaint, Transform};
use rustc_hash::FxHashMap;

use super::frame::{Board, Frame};
use super::svg;
use crate::scene::{Art, Ink, Mark, Point, Pose, Theme, parse_svg};

/// Paints frames, keeping what stays the same from one to the next.
#[derive(Default)]
pub struct Painter {
    sprites: FxHashMap<(Art, u32, u32), Pixmap>,
    /// Each board's marks, which change only with the tick.
    board_marks: Vec<Layer>,
    lettering: Layer,
}

#[derive(Default)]
struct Layer(Option<(Vec<Mark>, Pixmap)>);

impl Painter {
    /// The frame, fully opaque.
    pub fn paint(&mut self, frame: &Frame) -> Pixmap {
        let blank = || ground(frame.width, frame.height, frame.theme);
        let mut pixmap = self
            .lettering
            .showing(&frame.lettering, 1.0, frame.theme, blank)
            .clone();
        self.board_marks
            .resize_with(frame.boards.len(), Layer::default);
        for (index, board) in frame.boards.iter().enumerate() {
            let picture = self.paint_board(index, board, frame.theme);
            let copy = PixmapPaint {
                blend_mode: BlendMode::Source,
                ..PixmapPaint::default()
            };
            paste(&mut pixmap, &picture, board.corner, &copy);
        }
        pixmap
    }

    fn paint_board(&mut self, index: usize, board: &Board, theme: Theme) -> Pixmap {
        let width = (board.size.x * board.scale).ceil() as u32;
        let height = (board.size.y * board.scale).ceil() as u32;
        let mut picture = ground(width, height, theme);
        for pose in &board.poses {
            self.paint_sprite(&mut picture, pose, board.scale);
        }
        if !board.marks.is_empty() {
            let layer = &mut self.board_marks[index];
            let blank = || clear(width, height);
            let marks = layer.showing(&board.marks, board.scale, board.theme, blank);
            paste(
                &mut picture,
                marks,
                Point::default(),
                &PixmapPaint::default(),
            );
        }
        paint_marks(&mut picture, &board.sparks, board.scale, board.theme);
        picture
    }

    fn paint_sprite(&mut self, picture: &mut Pixmap, pose: &Pose, scale: f32) {
        let size = pose.size * scale;
        let width = size.x.ceil() as u32;
        let height = size.y.ceil() as u32;
        let sprite = self
            .sprites
            .entry((pose.art, width, height))
            .or_insert_with(|| pose.art.rasterise(width, height));
        let corner = pose.centre * scale - size * (pose.scale / 2.0);
        let mut paint = PixmapPaint {
            opacity: pose.opacity,
            ..PixmapPaint::default()
        };
        if pose.scale == 1.0 {
            // On whole pixels a sprite stays sharp, and is copied without filtering.
            paste(picture, sprite, corner, &paint);
        } else {
            paint.quality = FilterQuality::Bilinear;
            let shrunk = Transform::from_row(pose.scale, 0.0, 0.0, pose.scale, corner.x, corner.y);
            picture.draw_pixmap(0, 0, sprite.as_ref(), &paint, shrunk, None);
        }
    }
}

impl Layer {
    /// `marks` painted on `blank`, anew only if they differ from last time.
    fn showing(
        &mut self,
        marks: &[Mark],
        scale: f32,
        theme: Theme,
        blank: impl FnOnce() -> Pixmap,
    ) -> &Pixmap {
        if self.0.as_ref().is_some_and(|(painted, _)| painted != marks) {
            self.0 = None;
        }
        let paint = || {
            let mut pixmap = blank();
            paint_marks(&mut pixmap, marks, scale, theme);
            (marks.to_vec(), pixmap)
        };
        &self.0.get_or_insert_with(paint).1
    }
}

/// Draws `picture` at its own size, with its top left at the whole pixel nearest to `corner`.
fn paste(onto: &mut Pixmap, picture: &Pixmap, corner: Point, paint: &PixmapPaint) {
    let (x, y) = (corner.x.round() as i32, corner.y.round() as i32);
    onto.draw_pixmap(x, y, picture.as_ref(), paint, Transform::identity(), None);
}

fn paint_marks(pixmap: &mut Pixmap, marks: &[Mark], scale: f32, theme: Theme) {
    if !marks.is_empty() {
        let layer = svg::layer(marks, scale, theme, pixmap.width(), pixmap.height());
        let tree = parse_svg(&layer);
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    }
}

fn clear(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("the layout limits the size")
}

fn ground(width: u32, height: u32, theme: Theme) -> Pixmap {
    let [red, green, blue] = Ink::Ground.rgb(theme);
    let mut pixmap = clear(width, height);
    pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    pixmap
}
