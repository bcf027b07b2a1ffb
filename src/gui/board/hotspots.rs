//! Playing and editing with the mouse, on a board's hotspots.

use std::ops::Range;

use bevy::prelude::{Commands, Entity};
use egui::{CursorIcon, Response, StrokeKind, Ui};

use crate::gui::app::Notify;
use crate::gui::playback::{PlayerCommand, RunCommand, Side, TransportCommand};
use crate::gui::widgets::{self, BoardField, Canvas, theme};
use crate::model::Error;
use crate::run::{Player, Setup};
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
    field: BoardField,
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
                restart_on(side.run().setup().with_map(&map), commands);
            }
            Click::Edit(bytes) => {
                let map = controls.map().unwrap_or_default();
                self.retyping = Some(Retyping {
                    board: side.entity,
                    centre: spot.centre,
                    field: BoardField::new(map.get(bytes.clone())?.to_owned()),
                    map,
                    bytes,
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
        if self.field.ui(ui, canvas.position(self.centre), 64.0) {
            return true;
        }
        let text = &self.field.text;
        if !widgets::take_escape(ui) && self.map[self.bytes.clone()] != *text {
            self.map.replace_range(self.bytes.clone(), text.trim());
            restart_on(side.run().setup().with_map(&self.map), commands);
        }
        false
    }
}

/// Shows the end of the new search, so that the user sees at once what the edit changed.
pub fn restart_on(setup: Result<Setup, Error>, commands: &mut Commands) {
    commands.trigger_or_notify(setup.map(RunCommand::RestartOn));
    commands.trigger(TransportCommand::ShowSearchStep(u32::MAX));
}
