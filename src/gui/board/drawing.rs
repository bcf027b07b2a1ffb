//! Drawing a map with the tools that its game declares. The game decides what each gesture does.

use bevy::prelude::{Commands, Entity};
use egui::text::CCursorRange;
use egui::{Align, CursorIcon, Id, Rect, Response, TextEdit, Ui, UiBuilder, vec2};

use crate::gui::app::Notify;
use crate::gui::playback::{RunCommand, Side, TransportCommand};
use crate::gui::widgets::{self, Canvas, theme};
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
    text: String,
    is_new: bool,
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
        let is_offered = tools.iter().any(|(tool, _)| Some(*tool) == self.tool);
        // While a field is open, Escape closes only that.
        if self.has_tool() && (!is_offered || (self.question.is_none() && widgets::take_escape(ui)))
        {
            *self = Self::default();
        }
        for &(tool, help) in tools {
            let is_chosen = self.tool == Some(tool);
            let button = ui.add(egui::Button::new(tool).selected(is_chosen));
            if button.on_hover_text(help).clicked() {
                *self = Self {
                    tool: (!is_chosen).then_some(tool),
                    ..Self::default()
                };
            }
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
            if question.ui(ui, canvas) {
                self.question = Some(question);
            } else if !widgets::take_escape(ui) {
                self.draw(question.gesture, Some(&question.text), side, commands);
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
                    text,
                    is_new: true,
                });
                return commands.trigger(TransportCommand::Pause);
            }
            Ok(Drawn::Map(map)) => setup.with_map(&map),
            Err(error) => Err(error),
        };
        commands.trigger_or_notify(redrawn.map(RunCommand::RestartOn));
        // The end of the new search shows at once what the edit has changed.
        commands.trigger(TransportCommand::ShowSearchStep(u32::MAX));
    }
}

impl Question {
    /// Returns whether the field stays open.
    fn ui(&mut self, ui: &mut Ui, canvas: Canvas) -> bool {
        let centre = canvas.position(self.gesture.from.towards(self.gesture.to, 0.5));
        let rect = Rect::from_center_size(centre, vec2(110.0, 24.0));
        let mut inner = ui.new_child(UiBuilder::new().max_rect(rect));
        let field = TextEdit::singleline(&mut self.text).horizontal_align(Align::Center);
        let mut field = field.show(&mut inner);
        if std::mem::take(&mut self.is_new) {
            field.response.request_focus();
            let everything = CCursorRange::select_all(&field.galley);
            field.state.cursor.set_char_range(Some(everything));
            field.state.store(ui.ctx(), field.response.id);
        }
        !field.response.lost_focus()
    }
}
