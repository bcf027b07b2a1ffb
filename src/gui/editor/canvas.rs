//! The drawing on screen, and the strokes made on it.

use egui::{Rect, Response, Sense, StrokeKind, Ui};

use super::drawing::Drawing;
use crate::gui::widgets::{self, ArtTextures, Canvas, theme};
use crate::scene::{Brush, Glyph, Ink, Piece, Point, crisp_scale};

#[derive(Default)]
pub struct DrawingCanvas {
    textures: ArtTextures,
    /// Where the pointer was in the last frame of a stroke.
    stroke_end: Option<Point>,
}

impl DrawingCanvas {
    pub fn paint_pieces(&mut self, ui: &Ui, canvas: Canvas, pieces: &[Piece]) {
        for piece in pieces {
            let rect = canvas.rect(piece.centre, piece.size);
            let pixels = (rect.size() * ui.pixels_per_point()).round();
            self.textures.paint(ui.painter(), piece.art, pixels, rect);
        }
    }

    /// Shows `drawing` as large as fits. The left button paints with `brush` and the right one
    /// clears.
    pub fn ui(&mut self, ui: &mut Ui, drawing: &mut Drawing, brush: Brush) {
        let room = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(room, Sense::CLICK | Sense::DRAG);
        widgets::name_area(&response, "Drawing");
        let (width, height) = drawing.size();
        let size = egui::vec2(width as f32, height as f32);
        let pixels = ui.pixels_per_point();
        let fit = (room.shrink(10.0).size() / size).min_elem();
        let scale = crisp_scale((fit * pixels).clamp(0.5, 160.0));
        let canvas = Canvas {
            origin: (room.center() * pixels - size * scale / 2.0).round() / pixels,
            scale: scale / pixels,
        };
        let clears =
            ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
        let brush = if clears { drawing.brushes[1] } else { brush };
        self.follow_stroke(&response, canvas, drawing, brush);

        let board = Rect::from_min_size(canvas.origin, size * canvas.scale);
        if canvas.scale >= 8.0 {
            let faint = (1.0, theme::wash(ui, Ink::Muted, 0.25));
            for column in 0..=width {
                let x = board.left() + column as f32 * canvas.scale;
                ui.painter().vline(x, board.y_range(), faint);
            }
            for row in 0..=height {
                let y = board.top() + row as f32 * canvas.scale;
                ui.painter().hline(board.x_range(), y, faint);
            }
        }
        self.paint_pieces(ui, canvas, &drawing.pieces);
        if let Some(cell) = drawing.faulty_cell() {
            for glyph in [Glyph::Ring, Glyph::Cross] {
                canvas.paint(ui, ui.painter(), &glyph.mark(cell.into(), Ink::Red));
            }
        }
        if let Some(pointer) = response.hover_pos()
            && board.contains(pointer)
        {
            let cell = canvas.rect(canvas.point(pointer).cell().into(), Point::square(1.0));
            let stroke = (2.0, theme::colour(ui, Ink::Sky));
            ui.painter()
                .rect_stroke(cell, 2.0, stroke, StrokeKind::Inside);
        }
    }

    fn follow_stroke(
        &mut self,
        response: &Response,
        canvas: Canvas,
        drawing: &mut Drawing,
        brush: Brush,
    ) {
        let pointer = response.interact_pointer_pos().map(|at| canvas.point(at));
        if let Some(end) = pointer {
            if self.stroke_end.is_none() {
                drawing.begin_change();
            }
            // A quick stroke skips cells between frames.
            let start = self.stroke_end.unwrap_or(end);
            drawing.paint([start.cell()].into_iter().chain(start.cells_to(end)), brush);
        }
        self.stroke_end = pointer.filter(|_| response.is_pointer_button_down_on());
    }
}
