//! Fitting each board into its area of the window: zooming, panning and following the avatar.

use bevy::prelude::{App, Commands, Event, On, ResMut, Resource};
use egui::{Rect, Response, Ui, pos2};

use crate::gui::app::AddHandler;
use crate::gui::playback::{Opening, Side};
use crate::gui::sprites::Placement;
use crate::gui::widgets::{self, Canvas};
use crate::run::Comparison;
use crate::scene::{self, Framing, Point, Subject, Viewport};

const MARGIN: f32 = 6.0;
/// The closest zoom, in pixels to a board unit.
const LARGEST_SCALE: f32 = 400.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Camera>()
        .add_handler(handle_command)
        .add_observer(frame_opening);
}

/// What the boards' cameras show. Boards side by side share a framing, and each follows its own
/// avatar.
#[derive(Resource, Default)]
pub struct Camera {
    framing: Framing,
    of_sides: [scene::Camera; Comparison::MOST_RUNS],
    board_size: Point,
    is_zoomed: bool,
    has_avatar: bool,
}

#[derive(Event)]
pub enum CameraCommand {
    Frame(Framing),
    ToggleFollowing,
}

fn handle_command(command: On<CameraCommand>, mut camera: ResMut<Camera>) {
    camera.framing = match (&*command, camera.framing) {
        (CameraCommand::Frame(framing), _) => *framing,
        (CameraCommand::ToggleFollowing, _) if camera.is_following() => Framing::WHOLE,
        (CameraCommand::ToggleFollowing, Framing::Fixed(zoom, _)) if zoom > 1.0 => {
            Framing::Following(zoom)
        }
        (CameraCommand::ToggleFollowing, _) => Framing::CloseUp,
    };
}

fn frame_opening(opening: On<Opening>, mut camera: ResMut<Camera>) {
    let board_size = opening.runs[0].latest().picture().size();
    camera.of_sides = Default::default();
    if let Some(scene) = &opening.scene {
        camera.framing = scene.framing();
    } else if board_size != camera.board_size {
        camera.framing = Framing::Automatic;
    }
    camera.board_size = board_size;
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

impl Camera {
    pub fn framing(&self) -> Framing {
        self.framing
    }

    fn is_following(&self) -> bool {
        self.is_zoomed && !matches!(self.framing, Framing::Fixed(..))
    }

    /// Moves the camera of `side` on, and places its board in `response.rect`. The mouse wheel zooms,
    /// and a drag pans if `pans`.
    pub fn place(
        &mut self,
        ui: &Ui,
        response: &Response,
        (side, subject): (Side, Option<Subject>),
        pans: bool,
    ) -> Placement {
        let pixels = ui.pixels_per_point();
        let in_pixels = |vector: egui::Vec2| Point::new(vector.x, vector.y) * pixels;
        let room = response.rect;
        let viewport = Viewport {
            look: side.run().setup().game.look,
            board: side.position().picture().size(),
            room: in_pixels(room.shrink(MARGIN).size()).max(Point::square(1.0)),
            text_height: egui::TextStyle::Body.resolve(ui.style()).size * pixels,
        };
        // The first frame after a rest comes any time after the one before.
        let seconds = ui.input(|input| input.stable_dt).min(0.2);
        let camera = &mut self.of_sides[side.index];
        let (mut zoom, mut centre) = camera.advance(self.framing, viewport, subject, seconds);
        if camera.is_moving() {
            ui.request_repaint();
        }
        self.board_size = viewport.board;
        self.has_avatar = camera.has_subject();
        self.is_zoomed = zoom > 1.0;

        let factor =
            ui.input(|input| input.zoom_delta() * libm::expf(input.smooth_scroll_delta.y / 300.0));
        let pointer = response.hover_pos().filter(|_| factor != 1.0);
        let is_dragged = pans && self.is_zoomed && response.drag_delta() != egui::Vec2::ZERO;
        if let Some(pointer) = pointer {
            let closest = (LARGEST_SCALE / viewport.fit()).clamp(1.0, *Framing::ZOOMS.end());
            let old_scale = viewport.scale(zoom);
            zoom = (zoom * factor).clamp(1.0, closest);
            // The point under the pointer stays under it.
            centre = centre
                + in_pixels(pointer - room.center())
                    * (old_scale.recip() - viewport.scale(zoom).recip());
        }
        if is_dragged {
            centre = centre - in_pixels(response.drag_delta()) * viewport.scale(zoom).recip();
        }
        if pointer.is_some() || is_dragged {
            self.framing = match self.is_following() && !is_dragged {
                true => Framing::Following(zoom),
                false => Framing::Fixed(zoom, viewport.on_board(centre, zoom)),
            };
            self.of_sides.iter_mut().for_each(scene::Camera::cut);
            (zoom, centre) =
                self.of_sides[side.index].advance(self.framing, viewport, subject, 0.0);
        }
        let to_bevy = |point: Point| bevy::math::vec2(point.x, point.y);
        let inner = room.shrink(MARGIN);
        let [min, max] = [inner.min, inner.max].map(|corner| to_bevy(in_pixels(corner.to_vec2())));
        let area = bevy::math::Rect { min, max };
        Placement::looking_at(
            to_bevy(centre),
            viewport.scale(zoom),
            to_bevy(viewport.board),
            area,
        )
    }

    pub fn buttons_ui(&self, ui: &mut Ui, commands: &mut Commands) {
        if self.has_avatar {
            let follow = egui::Button::new("Follow").selected(self.is_following());
            if ui
                .add(follow)
                .on_hover_text("Keep the avatar in view, close up (F)")
                .clicked()
            {
                commands.trigger(CameraCommand::ToggleFollowing);
            }
        }
        if widgets::button_if(
            self.is_zoomed,
            ui,
            "Fit",
            "Show the whole board again. The mouse wheel zooms in.",
        ) {
            commands.trigger(CameraCommand::Frame(Framing::WHOLE));
        }
        ui.separator();
    }
}
