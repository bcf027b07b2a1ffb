//! The dialog behind the Check button: is the formula admissible and consistent?

use bevy::prelude::*;
use egui::{ScrollArea, Ui};

use crate::ecs::tasks::{CheckHeuristic, Task};
use crate::gui::app::{AddHandler, RootUi};
use crate::gui::playback::Playback;
use crate::gui::widgets;
use crate::model::Error;
use crate::run::{Run, Setup};
use crate::scene::Ink;

pub fn plugin(app: &mut App) {
    app.init_resource::<Checker>().add_handler(handle_command);
}

#[derive(Resource, Default)]
pub struct Checker(Option<Check>);

struct Check {
    formula: String,
    task: Option<Task<CheckHeuristic>>,
    result: Option<Result<String, Error>>,
}

/// Checks the formula of the agent in this seat of the focused side.
#[derive(Event)]
pub struct OpenChecker {
    pub seat: usize,
}

fn handle_command(command: On<OpenChecker>, mut checker: ResMut<Checker>, playback: Playback) {
    if let Some(player) = playback.focused().players().get(command.seat)
        && let Some(formula) = player.settings.first_formula()
    {
        let setup = Setup::clone(playback.setup());
        let players = vec![player.clone(); setup.game.seats];
        let run = Run::new(setup, players).into();
        checker.0 = Some(Check {
            formula: formula.text_with_weights(),
            task: Some(Task::start(CheckHeuristic { run })),
            result: None,
        });
    }
}

pub fn show(mut root: ResMut<RootUi>, mut checker: ResMut<Checker>) {
    let ui = root.get();
    let Some(check) = &mut checker.0 else { return };
    if let Some(answer) = Task::take_answer(&mut check.task) {
        check.result = Some(answer);
    }
    let is_open = widgets::dialog(ui, "Heuristic check", 520.0, |ui| check.ui(ui));
    if !is_open || widgets::take_escape(ui) {
        checker.0 = None;
    }
}

impl Check {
    fn ui(&self, ui: &mut Ui) {
        widgets::aside(ui, &self.formula);
        match &self.result {
            Some(Ok(report)) => {
                ScrollArea::vertical().show(ui, |ui| ui.monospace(report));
            }
            Some(Err(error)) => widgets::alert(ui, &error.to_string(), Ink::Red),
            None => {
                ui.spinner();
            }
        }
    }
}
