//! Playing and editing with the mouse, on a board's hotspots.

use std::ops::Range;

use bevy::prelude::{Commands, Entity};
use egui::text::CCursorRange;
use egui::{Align, CursorIcon, Rect, Response, StrokeKind, TextEdit, Ui, UiBuilder, vec2};

use crate::gui::app::Notify;
use crate::gui::playback::{PlayerCommand, RunCommand, Side, TransportCommand};
use crate::gui::widgets::{self, Canvas, theme};
use crate::run::Player;
use crate::scene::{Click, Hotspot, Ink, Point, Shape};

/// Only the boards' panel has this state.
#[derive(Default)]
pub struct Hotspots {
    retyping: Option<Retyping>,
}

/// A part of the map's text that is being edited, in a text field over its place on the board.
struct Retyping {
    board: Entity,
    centre: Point,
    map: String,
    bytes: Range<usize>,
    text: String,
    is_new: bool,
}

impl Hotspots {
    /// Highlights the hotspot under the pointer and handles a click. Returns that hotspot's hint.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        canvas: Canvas,
        side: Side,
        commands: &mut Commands,
    ) -> Option<String> {
        if let Some(retyping) = &mut self.retyping
            && retyping.board == side.entity
        {
            if !retyping.ui(ui, canvas, side, commands) {
                self.retyping = None;
            }
            return None;
        }
        let pointer = widgets::pointer_on(response)?;
        let controls = side.position().controls();
        let is_pointed_at = |spot: &Hotspot| canvas.rect(spot.centre, spot.size).contains(pointer);
        let mut spots = controls.hotspots();
        // While a person plays, a click that is a little off must not replace their game.
        if side.players().iter().any(Player::is_human) {
            spots.retain(|spot| matches!(spot.click, Click::Play(_)));
        }
        let spot = spots.into_iter().find(is_pointed_at)?;
        ui.painter_at(response.rect).rect(
            canvas.rect(spot.centre, spot.size),
            Shape::corner_radius(spot.size) * canvas.scale,
            theme::wash(ui, Ink::Sky, 0.12),
            (2.0, theme::colour(ui, Ink::Sky)),
            StrokeKind::Inside,
        );
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        match spot.click {
            _ if !response.clicked() => {}
            Click::Play(action) => commands.trigger(PlayerCommand::Click {
                side: side.index,
                action,
            }),
            Click::Replace(bytes, text) => {
                let mut map = controls.map()?;
                map.replace_range(bytes, &text);
                restart_on_map(side, &map, commands);
            }
            Click::Edit(bytes) => {
                let map = controls.map().unwrap_or_default();
                self.retyping = Some(Retyping {
                    board: side.entity,
                    centre: spot.centre,
                    text: map.get(bytes.clone())?.to_owned(),
                    map,
                    bytes,
                    is_new: true,
                });
                commands.trigger(TransportCommand::Pause);
            }
        }
        Some(spot.hint)
    }
}

impl Retyping {
    /// Returns whether the field stays open.
    fn ui(&mut self, ui: &mut Ui, canvas: Canvas, side: Side, commands: &mut Commands) -> bool {
        let rect = Rect::from_center_size(canvas.position(self.centre), vec2(64.0, 24.0));
        let mut inner = ui.new_child(UiBuilder::new().max_rect(rect));
        let field = TextEdit::singleline(&mut self.text).horizontal_align(Align::Center);
        let mut field = field.show(&mut inner);
        if self.is_new {
            self.is_new = false;
            field.response.request_focus();
            let everything = CCursorRange::select_all(&field.galley);
            field.state.cursor.set_char_range(Some(everything));
            field.state.store(ui.ctx(), field.response.id);
        }
        if !field.response.lost_focus() {
            return true;
        }
        if !widgets::take_escape(ui) && self.map[self.bytes.clone()] != self.text {
            self.map.replace_range(self.bytes.clone(), self.text.trim());
            restart_on_map(side, &self.map, commands);
        }
        false
    }
}

/// Shows the end of the new search, so that the user sees at once what the edit changed.
fn restart_on_map(side: Side, map: &str, commands: &mut Commands) {
    let setup = side.run().setup().with_map(map);
    commands.trigger_or_notify(setup.map(RunCommand::RestartOn));
    commands.trigger(TransportCommand::ShowSearchStep(u32::MAX));
}
