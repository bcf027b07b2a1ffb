//! The tools that change the world in play, and what the pointer does with them.

use bevy::prelude::{Commands, Resource};
use egui::{CursorIcon, Response, StrokeKind, Ui};

use crate::gui::playback::{Playback, RunCommand, Side, TransportCommand};
use crate::gui::widgets::{self, Canvas, theme};
use crate::model::{Cell, Poke, Tool};
use crate::run::Setup;
use crate::scene::{Ink, Point};

#[derive(Resource, Default)]
pub struct Poking {
    tool: Option<Tool>,
    /// The point that a stroke has got to.
    drawn_to: Option<Point>,
    /// What is being moved, and whether the game was playing when it was picked up.
    held: Option<(Cell, bool)>,
}

impl Poking {
    pub fn has_tool(&self) -> bool {
        self.tool.is_some()
    }

    pub fn tools_ui(&mut self, ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
        let tools = playback.setup().game.tools;
        let buttons = tools.iter().map(|&(tool, help)| {
            let label = ["Rock", "Dig", "Wall", "Move"][tool as usize];
            (
                tool,
                label,
                format!("{help}, and watch the agent plan again"),
            )
        });
        if let Some(tool) = widgets::tool_picker(ui, self.tool, buttons, true) {
            *self = Self {
                tool,
                ..Self::default()
            };
        }
        if !tools.is_empty() {
            let is_poked = playback
                .sides()
                .any(|side| side.run().pokes().next().is_some());
            let help = "Start again without your changes to the board";
            if widgets::button_if(is_poked, ui, "Revert", help) {
                commands.trigger(RunCommand::RestartOn(Setup::clone(playback.setup())));
            }
            ui.separator();
        }
    }

    /// Follows the pointer on the board of `side`.
    pub fn board_ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: Canvas,
        side: Side,
        commands: &mut Commands,
    ) {
        let Some(tool) = self.tool else { return };
        let Some(pointer) = widgets::pointer_on(response) else {
            return;
        };
        let point = canvas.point(pointer);
        let cell = point.cell();
        for lit in [cell].into_iter().chain(self.held.map(|(held, _)| held)) {
            let rect = canvas.rect(lit.into(), Point::square(1.0));
            let stroke = (2.5, theme::colour(ui, Ink::Yellow));
            ui.painter_at(response.rect)
                .rect_stroke(rect, 3.0, stroke, StrokeKind::Inside);
        }
        ui.ctx().set_cursor_icon(if self.held.is_some() {
            CursorIcon::Grabbing
        } else {
            CursorIcon::Crosshair
        });
        let is_released = response.clicked() || response.drag_stopped();
        if !response.is_pointer_button_down_on() && !is_released {
            return;
        }
        if tool == Tool::Move {
            self.carry(side, cell, is_released, commands);
        } else {
            self.draw(side.index, tool, point, commands);
        }
        if is_released {
            self.drawn_to = None;
        }
    }

    /// A piece is moved by a drag, or by two clicks.
    fn carry(&mut self, side: Side, cell: Cell, is_released: bool, commands: &mut Commands) {
        let Some((from, was_playing)) = self.held else {
            // Otherwise a ghost would walk on before it was put down.
            commands.trigger(TransportCommand::Pause);
            self.held = Some((cell, side.is_playing));
            return;
        };
        if is_released && from != cell {
            self.held = None;
            let poke = Poke {
                tool: Tool::Move,
                cell: from,
                to: cell,
            };
            commands.trigger(RunCommand::Poke {
                side: side.index,
                poke,
                is_dragged: false,
            });
            if was_playing {
                commands.trigger(TransportCommand::Play);
            }
        }
    }

    fn draw(&mut self, side: usize, tool: Tool, point: Point, commands: &mut Commands) {
        let last = self.drawn_to.replace(point);
        let mut poke = |cell| {
            commands.trigger(RunCommand::Poke {
                side,
                poke: tool.at(cell),
                is_dragged: last.is_some(),
            })
        };
        match last {
            None => poke(point.cell()),
            // A quick drag skips cells between frames, and a wall must have no gaps.
            Some(last) => last.cells_to(point).for_each(poke),
        }
    }
}
