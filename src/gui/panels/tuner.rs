//! The dialog behind the Tune button.

use egui::Ui;

use super::file_picker::Purpose;
use super::{Studio, lab, params, theme};
use crate::gui::task::Task;
use crate::lab::{Tuned, Tuning, all_cores};
use crate::model::Error;
use crate::run::{Player, Preset, Setup};
use crate::scene::Ink;

pub struct Tuner {
    tuning: Tuning,
    seat: usize,
    task: Option<Task<Result<Tuned, Error>>>,
    result: Option<Result<Tuned, Error>>,
}

impl Tuner {
    /// For `player` as it is now, against whoever else of `players` is an agent.
    pub fn new(setup: &Setup, players: &[Player], seat: usize) -> Self {
        let player = players[seat].clone();
        let has_weights = Tuning::tunable(&player).any(|param| param.is_weight());
        let names = Tuning::tunable(&player)
            .filter(|param| param.is_weight() || !has_weights)
            .map(|param| param.name.clone())
            .collect();
        let other = players.get(1 - seat).map(|other| {
            if other.agent.is_some() {
                other
            } else {
                &player
            }
        });
        let rules = setup.game.with_openings(setup.rules.changed());
        let tuning = Tuning {
            setup: Setup::new(
                &setup.game,
                setup.level.clone(),
                &rules,
                setup.seed,
                setup.max_ticks,
            )
            .unwrap_or_else(|_| setup.clone()),
            opponent: other.cloned(),
            player,
            names,
            games: Tuning::DEFAULT_GAMES,
            judging_seeds: Tuning::DEFAULT_JUDGING_SEEDS,
            jobs: all_cores(),
        };
        Self {
            tuning,
            seat,
            task: None,
            result: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    fn show_form(&mut self, ui: &mut Ui) {
        let tuning = &mut self.tuning;
        theme::aside(
            ui,
            "Searches these for the best win rate, then the fewest ticks, and judges the result on unseen seeds.",
        );
        ui.horizontal_wrapped(|ui| {
            for param in Tuning::tunable(&tuning.player) {
                let mut is_chosen = tuning.names.contains(&param.name);
                if ui
                    .checkbox(&mut is_chosen, &param.name)
                    .on_hover_text(&param.help)
                    .changed()
                {
                    tuning.names.retain(|name| *name != param.name);
                    tuning.names.extend(is_chosen.then(|| param.name.clone()));
                }
            }
        });
        const HELP: &str = "The most games that the search may play";
        theme::row(ui, "Games", HELP, |ui, _| {
            ui.add(
                egui::DragValue::new(&mut tuning.games)
                    .range(Tuning::GAMES)
                    .speed(20),
            )
            .on_hover_text(HELP)
        });
        ui.set_max_width(320.0);
        let setup = &tuning.setup;
        if let Some(rules) = params::show(ui, &setup.rules) {
            match setup.with_rules(&rules, setup.max_ticks) {
                Ok(setup) => tuning.setup = setup,
                Err(error) => self.result = Some(Err(error)),
            }
        }
    }
}

pub fn show(studio: &mut Studio, ui: &Ui) {
    let Some(mut tuner) = studio.tuner.take() else {
        return;
    };
    tuner.result = Task::take_answer(&mut tuner.task).or(tuner.result);
    let mut is_open = true;
    let title = format!("Tune {}", tuner.tuning.player.name);
    theme::dialog(ui, &title, 480.0, &mut is_open).show(ui.ctx(), |ui| {
        ui.add_enabled_ui(tuner.task.is_none(), |ui| tuner.show_form(ui));
        ui.horizontal(|ui| match &tuner.task {
            Some(task) => {
                let done = task.progress().done() as f32 / tuner.tuning.all_games() as f32;
                tuner
                    .task
                    .take_if(|_| theme::button(ui, "Cancel", "Stop the search"));
                ui.add(egui::ProgressBar::new(done).show_percentage());
                ui.request_repaint();
            }
            None if theme::button(ui, "Start tuning", "Play the games, on all cores") => {
                let tuning = tuner.tuning.clone();
                (tuner.task, tuner.result) = (
                    Some(Task::spawn(move |progress| tuning.run(progress))),
                    None,
                );
            }
            None => {}
        });
        match &tuner.result {
            Some(Ok(tuned)) => show_result(studio, &tuner, tuned, ui),
            Some(Err(error)) => theme::alert(ui, &error.to_string(), Ink::Red),
            None => {}
        }
    });
    studio.tuner = is_open.then_some(tuner);
}

fn show_result(studio: &mut Studio, tuner: &Tuner, tuned: &Tuned, ui: &mut Ui) {
    let game = &tuner.tuning.setup.game;
    // Side by side, the settings and figures would be wider than the board.
    egui::ScrollArea::vertical()
        .max_height(350.0)
        .show(ui, |ui| {
            lab::show_table(&tuned.table.transposed(), None, ui)
        });
    ui.horizontal(|ui| {
        let is_same_game = game.name == studio.session.setup().game.name;
        if ui
            .add_enabled_ui(is_same_game, |ui| {
                theme::button(ui, "Use these", "Give the agent the tuned settings")
            })
            .inner
        {
            studio.seat(tuner.seat, tuned.player.clone());
        }
        if theme::button(ui, "Save as preset…", "Keep the tuned settings in a file") {
            studio
                .file_picker
                .ask(Purpose::SavePreset(Preset::of(game, &tuned.player)));
        }
    });
}
