//! Fitting a board into its room, and zooming and panning it.

use egui::{Rect, Response, Ui, Vec2, pos2, vec2};

use super::super::marks::Canvas;
use crate::scene::{Point, crisp_scale};

const MARGIN: f32 = 6.0;
/// The closest zoom, in pixels to a board unit.
const LARGEST_SCALE: f32 = 400.0;

/// Where a board is on the screen, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    origin: Point,
    pub scale: f32,
    /// The top left and bottom right corners of what may be drawn on.
    pub room: (Point, Point),
}

impl Placement {
    pub fn pixel(self, point: Point) -> Point {
        self.origin + point * self.scale
    }

    pub(super) fn canvas(self, ui: &Ui) -> Canvas {
        let pixels_a_point = ui.pixels_per_point();
        Canvas {
            origin: pos2(self.origin.x, self.origin.y) / pixels_a_point,
            scale: self.scale / pixels_a_point,
        }
    }
}

/// The user's zoom and pan, which boards side by side share.
pub struct Camera {
    board: Point,
    zoom: f32,
    /// From the board's centre to the point in the middle of the room, in board units.
    pan: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            board: Point::default(),
            zoom: 1.0,
            pan: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// Follows the wheel and drags on `response`, and places a board of size `board` in its rectangle.
    pub fn place(&mut self, ui: &Ui, response: &Response, board: Point) -> Placement {
        if board != self.board {
            *self = Self {
                board,
                ..Self::default()
            };
        }
        let (room, size, pixels) = (response.rect, vec2(board.x, board.y), ui.pixels_per_point());
        let fit =
            ((room.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0)) / size).min_elem();
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| {
                input.zoom_delta() * libm::expf(input.smooth_scroll_delta.y / 300.0)
            });
            let zoom = (self.zoom * factor).clamp(1.0, (LARGEST_SCALE / (fit * pixels)).max(1.0));
            // The point under the pointer stays under it.
            self.pan += (pointer - room.center()) / fit * (self.zoom.recip() - zoom.recip());
            self.zoom = zoom;
        }
        let reach = size / 2.0 * (1.0 - self.zoom.recip());
        self.pan = (self.pan - response.drag_delta() / (fit * self.zoom)).clamp(-reach, reach);
        let scale = crisp_scale(fit * self.zoom * pixels);
        let origin = (room.center() * pixels - (size / 2.0 + self.pan) * scale).round();
        let drawn = (room * pixels).intersect(Rect::from_min_size(origin, (size * scale).ceil()));
        let point = |position: egui::Pos2| Point::new(position.x.round(), position.y.round());
        Placement {
            origin: point(origin),
            scale,
            room: (point(drawn.min), point(drawn.max)),
        }
    }

    /// While zoomed, offers the way back: a button, and a double click where that means nothing else.
    pub fn offer_fit(&mut self, ui: &mut Ui, response: &Response, takes_double_click: bool) {
        if self.zoom == 1.0 {
            return;
        }
        let corner = Rect::from_min_size(
            response.rect.right_top() + vec2(-50.0, MARGIN),
            vec2(44.0, 22.0),
        );
        let button = ui
            .put(corner, egui::Button::new("Fit"))
            .on_hover_text("Show the whole board again");
        if button.clicked() || (takes_double_click && response.double_clicked()) {
            *self = Self {
                board: self.board,
                ..Self::default()
            };
        }
    }
}
