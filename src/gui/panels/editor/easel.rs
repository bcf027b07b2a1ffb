//! The drawing on screen, and the strokes made on it.

use egui::{Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};
use rustc_hash::FxHashMap;

use super::super::marks::Canvas;
use super::super::theme;
use super::drawing::Drawing;
use crate::model::Cell;
use crate::scene::{Art, Brush, Glyph, Ink, Piece, Point, crisp_scale};

#[derive(Default)]
pub struct Easel {
    textures: FxHashMap<(Art, u32), TextureHandle>,
    /// Where the pointer was in the last frame of a stroke.
    stroke_end: Option<Point>,
}

impl Easel {
    pub fn paint_pieces(&mut self, ui: &Ui, canvas: Canvas, pieces: &[Piece]) {
        // Each size of the window adds a set, so they are dropped now and then.
        const MOST_TEXTURES: usize = 2000;
        if self.textures.len() > MOST_TEXTURES {
            self.textures.clear();
        }
        for piece in pieces {
            let rect = canvas.rect(piece.centre, piece.size);
            let pixels = (rect.size() * ui.pixels_per_point()).round();
            let texture = self
                .textures
                .entry((piece.art, pixels.x as u32))
                .or_insert_with(|| {
                    let sprite = piece.art.rasterise(pixels.x as u32, pixels.y as u32);
                    let image = ColorImage::from_rgba_premultiplied(
                        [sprite.width() as usize, sprite.height() as usize],
                        sprite.data(),
                    );
                    ui.ctx()
                        .load_texture("piece", image, TextureOptions::LINEAR)
                });
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }

    /// Shows `drawing` as large as fits. The left button paints with `brush` and the right one clears.
    pub fn show(&mut self, ui: &mut Ui, drawing: &mut Drawing, brush: Brush) {
        let response =
            ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        theme::name(&response, "Drawing");
        let (width, height) = drawing.size();
        let (size, pixels) = (
            egui::vec2(width as f32, height as f32),
            ui.pixels_per_point(),
        );
        let scale = crisp_scale(
            ((response.rect.shrink(10.0).size() / size).min_elem() * pixels).clamp(0.5, 160.0),
        );
        let canvas = Canvas {
            origin: (response.rect.center() * pixels - size * scale / 2.0).round() / pixels,
            scale: scale / pixels,
        };
        let cell_at = |point: Point| Cell::new(point.x.floor() as i32, point.y.floor() as i32);

        let pointer = response
            .interact_pointer_pos()
            .map(|position| canvas.point(position));
        if let Some(end) = pointer {
            if self.stroke_end.is_none() {
                drawing.begin_change();
            }
            let start = self.stroke_end.unwrap_or(end);
            let clears = ui.input(|input| {
                input.pointer.secondary_down() || input.pointer.secondary_released()
            });
            // A quick stroke skips cells between frames.
            let steps = ((end - start).length() * 3.0) as u16 + 1;
            let cells = (0..=steps)
                .map(|step| cell_at(start.towards(end, f32::from(step) / f32::from(steps))));
            drawing.paint(cells, if clears { drawing.brushes[1] } else { brush });
        }
        self.stroke_end = pointer.filter(|_| response.is_pointer_button_down_on());

        let board = Rect::from_min_size(canvas.origin, size * canvas.scale);
        let faint = (1.0, theme::wash(ui, Ink::Muted, 0.25));
        if canvas.scale >= 8.0 {
            (0..=width).for_each(|x| {
                _ = ui.painter().vline(
                    board.left() + x as f32 * canvas.scale,
                    board.y_range(),
                    faint,
                )
            });
            (0..=height).for_each(|y| {
                _ = ui.painter().hline(
                    board.x_range(),
                    board.top() + y as f32 * canvas.scale,
                    faint,
                )
            });
        }
        self.paint_pieces(ui, canvas, &drawing.pieces);
        if let Some(cell) = drawing.faulty_cell() {
            for glyph in [Glyph::Ring, Glyph::Cross] {
                canvas.paint(ui, ui.painter(), &glyph.mark(cell.into(), Ink::Red));
            }
        }
        if let Some(pointer) = response
            .hover_pos()
            .filter(|pointer| board.contains(*pointer))
        {
            let cell = canvas.rect(cell_at(canvas.point(pointer)).into(), Point::square(1.0));
            ui.painter().rect_stroke(
                cell,
                2.0,
                (2.0, theme::colour(ui, Ink::Sky)),
                StrokeKind::Inside,
            );
        }
    }
}
