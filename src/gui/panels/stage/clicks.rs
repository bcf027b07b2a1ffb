//! Playing and editing with the mouse, on a board's hotspots.

use std::ops::Range;

use egui::{CursorIcon, Response, StrokeKind, Ui};

use super::super::marks::Canvas;
use super::super::{Studio, theme};
use crate::scene::{Click, Hotspot, Ink, Shape};

/// A part of the map that is being typed anew, in a field where it stands on the board.
pub struct Retyping {
    lane: u64,
    spot: Hotspot,
    map: String,
    bytes: Range<usize>,
    text: String,
    is_new: bool,
}

/// Lights the hotspot under the pointer and acts on a click. Gives that hotspot's hint.
pub fn handle(
    studio: &mut Studio,
    index: usize,
    canvas: Canvas,
    response: &Response,
    ui: &mut Ui,
) -> Option<String> {
    let lane = &studio.session.lanes()[index];
    if let Some(retyping) = studio
        .stage
        .retyping
        .take_if(|retyping| retyping.lane == lane.id)
    {
        retype(studio, retyping, canvas, ui);
        return None;
    }
    let pointer = response.hover_pos()?;
    let spot = lane
        .position
        .hotspots()
        .into_iter()
        .find(|spot| canvas.rect(spot.centre, spot.size).contains(pointer))?;
    let (ink, radius) = (
        theme::colour(ui, Ink::Sky),
        Shape::corner_radius(spot.size) * canvas.scale,
    );
    ui.painter_at(response.rect).rect(
        canvas.rect(spot.centre, spot.size),
        radius,
        theme::wash(ui, Ink::Sky, 0.12),
        (2.0, ink),
        StrokeKind::Inside,
    );
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    match spot.click.clone() {
        _ if !response.clicked() => {}
        Click::Play(action) => studio.session.click(index, action),
        Click::Edit(bytes) => {
            let map = lane.position.map().unwrap_or_default();
            let text = map.get(bytes.clone())?.to_owned();
            studio.stage.retyping = Some(Retyping {
                lane: lane.id,
                spot: spot.clone(),
                map,
                bytes,
                text,
                is_new: true,
            });
            studio.session.pause();
        }
    }
    Some(spot.hint)
}

fn retype(studio: &mut Studio, mut retyping: Retyping, canvas: Canvas, ui: &mut Ui) {
    let rect = egui::Rect::from_center_size(
        canvas.position(retyping.spot.centre),
        egui::vec2(64.0, 24.0),
    );
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    let mut field = egui::TextEdit::singleline(&mut retyping.text)
        .horizontal_align(egui::Align::Center)
        .show(&mut inner);
    if std::mem::take(&mut retyping.is_new) {
        field.response.request_focus();
        field
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
        field.state.store(ui.ctx(), field.response.id);
    }
    if !field.response.lost_focus() {
        studio.stage.retyping = Some(retyping);
    } else if !ui.input(|input| input.key_pressed(egui::Key::Escape))
        && retyping.map[retyping.bytes.clone()] != retyping.text
    {
        retyping
            .map
            .replace_range(retyping.bytes, retyping.text.trim());
        studio.restart_on(studio.session.setup().with_map(&retyping.map));
        studio.session.seek(0);
    }
}
