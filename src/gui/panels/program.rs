//! The field in which a user types the command of an agent that is a program.

use bevy::prelude::*;
use egui::Ui;

use crate::ecs::tasks::{RunCache, StartProgram, Task};
use crate::gui::playback::{PlayerCommand, Side};
use crate::gui::widgets::{self, Draft};
use crate::platform::IS_BROWSER;
use crate::scene::Ink;

#[derive(Resource, Default)]
pub struct ProgramField {
    /// The board and seat for which it is open.
    place: Option<(Entity, usize)>,
    draft: Draft,
    task: Option<Task<StartProgram>>,
}

impl ProgramField {
    pub fn open(&mut self, side: Side, seat: usize) {
        self.place = Some((side.entity, seat));
        self.task = None;
    }

    pub fn close(&mut self) {
        self.place = None;
        self.task = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, side: Side, seat: usize, commands: &mut Commands) {
        if self.place != Some((side.entity, seat)) {
            return;
        }
        if IS_BROWSER {
            let message = widgets::needs_desktop("An external agent");
            widgets::alert(ui, &message, Ink::Orange);
            return;
        }
        let field = self.draft.field(ui, "command".into(), "python3 bot.py");
        let has_enter = ui.input(|input| input.key_pressed(egui::Key::Enter));
        let is_entered = field.lost_focus() && has_enter;
        field.on_hover_text("The command that starts your agent. It runs with your rights.");
        ui.horizontal(|ui| {
            let help = "Start the external agent and let it play from here";
            if widgets::button(ui, "Start", help) || is_entered {
                self.draft.error = None;
                self.task = Some(Task::start(StartProgram {
                    command: self.draft.text.clone(),
                    run: side.run().clone().into(),
                }));
            }
            if self.task.is_some() {
                ui.spinner();
            }
        });
        if let Some(answer) = Task::take_answer(&mut self.task)
            && let Some(run) = self
                .draft
                .check(answer.and_then(|run| RunCache::default().open(run)))
        {
            self.close();
            commands.trigger(PlayerCommand::Seat {
                game: run.setup().game.name,
                seat,
                player: run.player_at(0, 0).clone(),
            });
        }
        self.draft.show_error(ui);
    }
}
