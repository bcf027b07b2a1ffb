//! Drawing a map with the tools that its game declares. The game decides what each gesture does.

use bevy::prelude::{Commands, Entity};
use egui::{CursorIcon, Id, Response, Ui};

use super::hotspots::restart_on;
use crate::gui::playback::{Side, TransportCommand};
use crate::gui::widgets::{self, BoardField, Canvas, theme};
use crate::scene::{Drawn, Gesture, Ink, Point};

/// It is kept in egui's memory, as the state of other widgets is.
#[derive(Clone, Default)]
pub struct Drawing {
    tool: Option<&'static str>,
    /// Where the pointer went down, while it is dragged.
    pressed: Option<Point>,
    question: Option<Question>,
}

/// A gesture for which the game has asked for some text.
#[derive(Clone)]
struct Question {
    board: Entity,
    gesture: Gesture<'static>,
    field: BoardField,
}

impl Drawing {
    pub fn load(ui: &Ui) -> Self {
        ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn store(self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub fn has_tool(&self) -> bool {
        self.tool.is_some()
    }

    pub fn tools_ui(&mut self, ui: &mut Ui, tools: &[(&'static str, &str)]) {
        let buttons = tools.iter().map(|&(tool, help)| (tool, tool, help));
        // While a field is open, Escape closes only that.
        let takes_escape = self.question.is_none();
        if let Some(tool) = widgets::tool_picker(ui, self.tool, buttons, takes_escape) {
            *self = Self {
                tool,
                ..Self::default()
            };
        }
        if !tools.is_empty() {
            ui.end_row();
        }
    }

    /// Follows the pointer on the board of `side`.
    pub fn board_ui(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        canvas: Canvas,
        side: Side,
        commands: &mut Commands,
    ) {
        if let Some(mut question) = self
            .question
            .take_if(|question| question.board == side.entity)
        {
            let Gesture { from, to, .. } = question.gesture;
            if question
                .field
                .ui(ui, canvas.position(from.towards(to, 0.5)), 110.0)
            {
                self.question = Some(question);
            } else if !widgets::take_escape(ui) {
                self.draw(question.gesture, Some(&question.field.text), side, commands);
            }
            return;
        }
        if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let (Some(tool), Some(pointer)) = (self.tool, response.interact_pointer_pos()) else {
            return;
        };
        let to = canvas.point(pointer);
        // egui forgets where a press began as soon as it ends.
        if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
            self.pressed = Some(canvas.point(origin));
        }
        let from = self.pressed.filter(|_| !response.clicked()).unwrap_or(to);
        if response.clicked() || response.drag_stopped() {
            self.pressed = None;
            self.draw(Gesture::new(tool, from, to), None, side, commands);
        } else if response.dragged() {
            let (painter, colour) = (ui.painter_at(response.rect), theme::colour(ui, Ink::Yellow));
            painter.line_segment([canvas.position(from), pointer], (2.5, colour));
            painter.circle_stroke(pointer, 0.5 * canvas.scale, (2.5, colour));
        }
    }

    fn draw(
        &mut self,
        gesture: Gesture<'static>,
        typed: Option<&str>,
        side: Side,
        commands: &mut Commands,
    ) {
        let setup = side.run().setup();
        let redrawn = match setup.start.controls().draw(Gesture { typed, ..gesture }) {
            Ok(Drawn::Nothing) => return,
            Ok(Drawn::Ask(text)) => {
                self.question = Some(Question {
                    board: side.entity,
                    gesture,
                    field: BoardField::new(text),
                });
                return commands.trigger(TransportCommand::Pause);
            }
            Ok(Drawn::Map(map)) => setup.with_map(&map),
            Err(error) => Err(error),
        };
        restart_on(redrawn, commands);
    }
}
