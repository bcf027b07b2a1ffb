//! The centre of the window: each side's board, with the marks above its sprites.

use bevy::prelude::{Commands, Local, Query, Res, ResMut};
use egui::{CentralPanel, Frame, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2};
use itertools::Itertools;

use super::actors::Actors;
use super::camera::{Camera, CameraCommand};
use super::drawing::Drawing;
use super::hotspots::Hotspots;
use super::poking::Poking;
use super::status;
use crate::gui::app::{Preferences, RootUi};
use crate::gui::lessons::Script;
use crate::gui::playback::{Playback, RunCommand, Side};
use crate::gui::search::Practice;
use crate::gui::sprites::Placement;
use crate::run::{subject_of, under_and_above};
use crate::scene::{self, Framing, Mark, Point, best_columns};

pub fn show(
    mut root: ResMut<RootUi>,
    mut camera: ResMut<Camera>,
    (mut hotspots, mut poking, mut practice): (Local<Hotspots>, ResMut<Poking>, ResMut<Practice>),
    playback: Playback,
    (preferences, script): (Res<Preferences>, Res<Script>),
    (placements, mut actors): (Query<&Placement>, Actors),
    mut commands: Commands,
) {
    let panel = CentralPanel::default().frame(Frame::NONE);
    panel.show(root.get(), |ui| {
        let count = playback.sides().len();
        let size = playback.setup().start.picture().size();
        let rooms = rooms(ui.available_rect_before_wrap(), count, size);
        for (side, room) in playback.sides().zip(rooms) {
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(side.index).max_rect(room));
            let inner = room
                .with_min_y(room.top() + status::above(room.width()))
                .with_max_y(room.bottom() - status::below(count));
            let response = ui.allocate_rect(inner, Sense::CLICK | Sense::DRAG);
            let (avatar, overlays) = (actors.avatar(side), side.decision_overlays());
            let subject = subject_of(side.position(), avatar, script.pointer, overlays);
            let mut drawing = Drawing::load(ui);
            let pans = !poking.has_tool() && !drawing.has_tool();
            let wanted = camera.place(ui, &response, (side, subject), pans);
            // The sprites of this frame are placed already, so the marks go where those are.
            let placement = placements.get(side.entity).ok();
            if placement != Some(&wanted) {
                commands.entity(side.entity).try_insert(wanted);
                ui.request_repaint();
            }
            let Some(&placement) = placement else {
                continue;
            };
            let rects = [room, placement.rect(ui)];
            status::above_ui(ui, &playback, side, rects, &mut actors.textures);
            status::below_ui(ui, &playback, side, rects, &mut commands);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(inner));
            let canvas = placement.canvas(ui);
            // Hints would flicker while the marks change on every tick.
            let pointer = response.hover_pos().filter(|_| !playback.is_busy());
            let arrow = script.pointer.map(|target| scene::pointer(target, size));
            let mut hints = paint_marks(
                ui,
                placement,
                side,
                (&preferences, &arrow.unwrap_or_default()),
                pointer,
                &mut actors,
            );
            if response.clicked() {
                commands.trigger(RunCommand::Focus(side.index));
            }
            if poking.has_tool() {
                poking.board_ui(ui, &response, canvas, side, &mut commands);
                continue;
            }
            if drawing.has_tool() {
                drawing.board_ui(ui, &response, canvas, side, &mut commands);
                drawing.store(ui);
                continue;
            }
            // A click that played a move or edited the level would end the question.
            let is_focused = side.index == playback.focused().index;
            if is_focused && practice.board_ui(ui, &response, canvas, &mut commands) {
                continue;
            }
            let hint = hotspots.ui(ui, &response, canvas, side, &mut commands);
            if hint.is_none() && response.double_clicked() {
                commands.trigger(CameraCommand::Frame(Framing::WHOLE));
            }
            hints.extend(hint);
            show_hints(ui, &response, &hints);
        }
    });
}

/// The room of each side, in the rows and columns that make the boards largest.
fn rooms(room: Rect, sides: usize, board: Point) -> Vec<Rect> {
    /// Under a narrower board the counts could not be read.
    const NARROWEST_ROOM: f32 = 120.0;
    let lettering = status::above(room.width() / sides as f32) + status::below(sides);
    let columns = best_columns(
        sides,
        board,
        Point::new(room.width(), room.height()),
        lettering,
    );
    let is_too_narrow = room.width() / (columns as f32) < NARROWEST_ROOM;
    let columns = if is_too_narrow {
        columns.min(2)
    } else {
        columns
    };
    let size = room.size() / vec2(columns as f32, sides.div_ceil(columns) as f32);
    let corner =
        |side: usize| room.min + vec2((side % columns) as f32, (side / columns) as f32) * size;
    (0..sides)
        .map(|side| Rect::from_min_size(corner(side), size))
        .collect()
}

fn show_hints(ui: &Ui, response: &Response, hints: &[String]) {
    if hints.is_empty() {
        return;
    }
    let anchor = egui::PopupAnchor::Pointer;
    let tooltip = egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, anchor);
    tooltip.gap(14.0).show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(hints.iter().unique().join("\n"));
    });
}

/// Paints all that goes above the sprites, and returns the hints of the marks under `pointer`.
fn paint_marks(
    ui: &mut Ui,
    placement: Placement,
    side: Side,
    (preferences, on_top): (&Preferences, &[Mark]),
    pointer: Option<Pos2>,
    actors: &mut Actors,
) -> Vec<String> {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.max_rect()));
    ui.visuals_mut().dark_mode |= side.run().setup().game.look.has_dark_board;
    let picture = side.drawn_position().picture();
    let canvas = placement.canvas(ui);
    let painter = ui.painter_at(placement.rect(ui));

    let (of_board, of_game) = (picture.marks(), picture.overlays());
    let overlays = of_game.iter().chain(side.decision_overlays());
    let overlays = overlays.filter(|overlay| preferences.shows(overlay));
    let [under, above] = under_and_above(&of_board, overlays);
    let mut hints = Vec::new();
    let mut paint = |mark: &Mark| {
        canvas.paint(ui, &painter, mark);
        if let (Some(hint), Some(pointer)) = (&mark.hint, pointer)
            && canvas.touches(mark, pointer)
        {
            hints.push(hint.clone());
        }
    };
    if !under.is_empty() {
        under.into_iter().for_each(&mut paint);
        actors.paint(&painter, side, placement);
    }
    above.into_iter().chain(on_top).for_each(paint);
    hints
}
