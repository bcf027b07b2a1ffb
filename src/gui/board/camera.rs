//! Fitting each board into its area of the window, and zooming and panning them.

use bevy::prelude::{App, On, ResMut, Resource};
use egui::{Rect, Response, Ui, Vec2, pos2, vec2};

use crate::gui::playback::Opening;
use crate::gui::sprites::Placement;
use crate::gui::widgets::Canvas;
use crate::scene::{Framing, Point};

const MARGIN: f32 = 6.0;
/// The closest zoom, in pixels to a board unit.
const LARGEST_SCALE: f32 = 400.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Camera>().add_observer(frame_scene);
}

fn frame_scene(opening: On<Opening>, mut camera: ResMut<Camera>) {
    if let Some(scene) = &opening.scene {
        camera.board_size = opening.runs[0].latest().picture().size();
        camera.show_whole();
        if let Some(Framing { zoom, x, y }) = scene.camera {
            camera.zoom = zoom;
            camera.pan = vec2(x - camera.board_size.x / 2.0, y - camera.board_size.y / 2.0);
        }
    }
}

impl Placement {
    /// The part of the window that the board covers, in egui's points.
    pub(super) fn rect(self, ui: &Ui) -> Rect {
        let (min, max) = (self.clip.min, self.clip.max);
        Rect::from_min_max(pos2(min.x, min.y), pos2(max.x, max.y)) / ui.pixels_per_point()
    }

    pub(super) fn canvas(self, ui: &Ui) -> Canvas {
        Canvas {
            origin: pos2(self.origin.x, self.origin.y) / ui.pixels_per_point(),
            scale: self.scale / ui.pixels_per_point(),
        }
    }
}

/// The user's zoom and pan, which boards side by side share.
#[derive(Resource)]
pub struct Camera {
    board_size: Point,
    zoom: f32,
    /// From the board's centre to the point in the middle of the room, in board units.
    pan: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            board_size: Point::default(),
            zoom: 1.0,
            pan: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// The part in view, unless that is the whole board.
    pub fn framing(&self) -> Option<Framing> {
        let centre = self.board_size * 0.5 + Point::new(self.pan.x, self.pan.y);
        let zoom = self.zoom.min(Framing::GREATEST_ZOOM);
        (zoom > 1.0).then_some(Framing {
            zoom,
            x: centre.x,
            y: centre.y,
        })
    }

    fn show_whole(&mut self) {
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
    }

    /// Zooms by the mouse wheel, pans by dragging if `pans`, and places a board in `response.rect`.
    pub fn place(
        &mut self,
        ui: &Ui,
        response: &Response,
        board_size: Point,
        pans: bool,
    ) -> Placement {
        if board_size != self.board_size {
            self.board_size = board_size;
            self.show_whole();
        }
        let room = response.rect;
        let size = vec2(board_size.x, board_size.y);
        let pixels = ui.pixels_per_point();
        let inner = (room.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0));
        let fit = (inner / size).min_elem();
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
        let dragged = if pans {
            response.drag_delta()
        } else {
            Vec2::ZERO
        };
        self.pan = (self.pan - dragged / (fit * self.zoom)).clamp(-reach, reach);
        let to_bevy = |vector: Vec2| bevy::math::vec2(vector.x, vector.y);
        let [min, max] = [room.min, room.max].map(|corner| to_bevy(corner.to_vec2() * pixels));
        let (centre, scale) = (to_bevy(size / 2.0 + self.pan), fit * self.zoom * pixels);
        Placement::looking_at(centre, scale, to_bevy(size), bevy::math::Rect { min, max })
    }

    /// While zoomed in, shows a button that zooms out. A double click does too, if it has no other
    /// use.
    pub fn offer_fit(&mut self, ui: &mut Ui, response: &Response, takes_double_click: bool) {
        if self.zoom == 1.0 {
            return;
        }
        let corner = response.rect.right_top() + vec2(-50.0, MARGIN);
        let rect = Rect::from_min_size(corner, vec2(44.0, 22.0));
        let button = ui.put(rect, egui::Button::new("Fit"));
        let is_clicked = button.on_hover_text("Show the whole board again").clicked();
        if is_clicked || (takes_double_click && response.double_clicked()) {
            self.show_whole();
        }
    }
}
