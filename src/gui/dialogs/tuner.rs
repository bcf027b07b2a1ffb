//! The dialog behind the Tune button.

use bevy::prelude::*;
use egui::{DragValue, ProgressBar, ScrollArea, Ui};

use crate::ecs::tasks::{Task, Tune};
use crate::gui::app::{AddHandler, RootUi};
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::{Playback, PlayerCommand};
use crate::gui::widgets;
use crate::lab::{Table, Tuning, all_cores};
use crate::model::Error;
use crate::run::{Player, Preset, Setup};
use crate::scene::Ink;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tuner>().add_handler(handle_command);
}

#[derive(Resource, Default)]
pub struct Tuner(Option<Dialog>);

struct Dialog {
    tuning: Tuning,
    seat: usize,
    task: Option<Task<Tune>>,
    /// The parameters that the last search was for.
    tuned_names: Vec<String>,
    result: Option<Result<(Player, Table), Error>>,
}

/// Offers to tune the agent in this seat of the focused side.
#[derive(Event)]
pub struct OpenTuner {
    pub seat: usize,
}

fn handle_command(command: On<OpenTuner>, mut tuner: ResMut<Tuner>, playback: Playback) {
    let seat = command.seat;
    if seat < playback.setup().game.seats {
        tuner.0 = Some(Dialog {
            tuning: tuning_of(playback.setup(), playback.focused().players(), seat),
            seat,
            task: None,
            tuned_names: Vec::new(),
            result: None,
        });
    }
}

/// Tunes the player in `seat` against the other player if that is an agent, or else against itself.
fn tuning_of(setup: &Setup, mut players: Vec<Player>, seat: usize) -> Tuning {
    let player = players.remove(seat);
    let opponent = match players.pop() {
        Some(other) if other.agent.is_none() => Some(player.clone()),
        other => other,
    };
    let has_weights = Tuning::tunable(&player).any(|param| param.is_weight());
    let names = Tuning::tunable(&player)
        .filter(|param| param.is_weight() || !has_weights)
        .map(|param| param.name.clone())
        .collect();
    let rules = setup.game.with_openings(setup.rules.changed());
    let with_openings = setup.with_level(setup.level.clone(), &rules);
    Tuning {
        setups: vec![with_openings.unwrap_or_else(|_| setup.clone())],
        player,
        opponent,
        names,
        games: Tuning::DEFAULT_GAMES,
        judging_seeds: Tuning::DEFAULT_JUDGING_SEEDS,
        jobs: all_cores(),
    }
}

/// Lets the user pick more levels to tune on, and set the rules for all of them.
fn setups_ui(ui: &mut Ui, setups: &mut Vec<Setup>) -> Result<(), Error> {
    let first = setups[0].clone();
    let mut levels = Vec::from_iter(setups.iter().map(|setup| setup.level.clone()));
    ui.horizontal_wrapped(|ui| {
        ui.label("Also on");
        let others = first.game.levels.iter();
        for level in others.filter(|level| level.name != first.level.name) {
            let is_chosen = levels.iter().any(|chosen| chosen.name == level.name);
            match widgets::checkbox(ui, is_chosen, &level.name, &level.description) {
                Some(true) => levels.push(level.clone()),
                Some(false) => levels.retain(|chosen| chosen.name != level.name),
                None => {}
            }
        }
    });
    ui.set_max_width(320.0);
    let rules = widgets::settings(ui, &first.rules);
    if levels.len() == setups.len() && rules.is_none() {
        return Ok(());
    }
    let rules = rules.unwrap_or_else(|| first.rules.clone());
    let mut changed = vec![first.with_rules(&rules, first.max_ticks)?];
    // The other levels keep their own rules, such as a cave's quota, but for those that were set.
    let asked = first.changes_in(&rules);
    for level in levels.drain(1..) {
        changed.push(first.with_level(level, &asked)?);
    }
    *setups = changed;
    Ok(())
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut tuner: ResMut<Tuner>,
    playback: Playback,
    mut commands: Commands,
) {
    let ui = root.get();
    let Some(dialog) = &mut tuner.0 else { return };
    if let Some(answer) = Task::take_answer(&mut dialog.task) {
        let player = &dialog.tuning.player;
        let result = answer.and_then(|tuned| Ok((player.with(&tuned.settings)?, tuned.table)));
        dialog.result = Some(result);
    }
    let title = format!("Tune {}", dialog.tuning.player.name);
    let is_open = widgets::dialog(ui, &title, 480.0, |ui| {
        ui.add_enabled_ui(dialog.task.is_none(), |ui| dialog.form_ui(ui));
        ui.horizontal(|ui| dialog.progress_ui(ui));
        dialog.result_ui(ui, &playback, &mut commands);
    });
    // A stray key must not throw away a long search.
    if !is_open || (dialog.task.is_none() && widgets::take_escape(ui)) {
        tuner.0 = None;
    }
}

impl Dialog {
    fn form_ui(&mut self, ui: &mut Ui) {
        let tuning = &mut self.tuning;
        let about = format!(
            "Tunes these for {}, and keeps the result if it does better on games that it never met.",
            tuning.setups[0].game.objective.description()
        );
        widgets::aside(ui, &about);
        ui.horizontal_wrapped(|ui| {
            for param in Tuning::tunable(&tuning.player) {
                let is_chosen = tuning.names.contains(&param.name);
                match widgets::checkbox(ui, is_chosen, &param.name, &param.help) {
                    Some(true) => tuning.names.push(param.name.clone()),
                    Some(false) => tuning.names.retain(|name| *name != param.name),
                    None => {}
                }
            }
        });
        let games = DragValue::new(&mut tuning.games)
            .range(Tuning::GAMES)
            .speed(20);
        let help = "The most games that the search may play";
        widgets::number(ui, "Games", help, games);
        if let Err(error) = setups_ui(ui, &mut tuning.setups) {
            self.result = Some(Err(error));
        }
    }

    fn progress_ui(&mut self, ui: &mut Ui) {
        let Some(task) = &self.task else {
            if widgets::button(ui, "Start tuning", "Play the games") {
                self.task = Some(Task::start(Tune::new(&self.tuning)));
                self.tuned_names.clone_from(&self.tuning.names);
                self.result = None;
            }
            return;
        };
        let done = task.done() as f32 / self.tuning.all_games() as f32;
        if widgets::button(ui, "Cancel", "Stop the search") {
            self.task = None;
        }
        ui.add(ProgressBar::new(done).show_percentage());
        ui.request_repaint();
    }

    fn result_ui(&self, ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
        let (player, table) = match &self.result {
            Some(Ok(tuned)) => tuned,
            Some(Err(error)) => return widgets::alert(ui, &error.to_string(), Ink::Red),
            None => return,
        };
        let game = &self.tuning.setups[0].game;
        // Side by side, the settings and figures would be wider than the board.
        let scroll = ScrollArea::vertical().max_height(350.0);
        scroll.show(ui, |ui| widgets::table(ui, &table.transposed(), None));
        ui.horizontal(|ui| {
            let is_watched = game.name == playback.setup().game.name;
            let help = "Give the agent the better settings";
            if widgets::button_if(is_watched, ui, "Use these", help) {
                let seated = &playback.focused().players()[self.seat];
                let mut tuned = player.settings.to_text();
                tuned.retain(|name, _| self.tuned_names.contains(name));
                // The user's other changes stay, if the tuned values still fit their agent.
                let merged = seated
                    .with(tuned)
                    .ok()
                    .filter(|_| seated.name == player.name);
                commands.trigger(PlayerCommand::Seat {
                    game: game.name,
                    seat: self.seat,
                    player: merged.unwrap_or_else(|| player.clone()),
                });
            }
            if widgets::button(ui, "Save as preset…", "Keep the better settings in a file") {
                let preset = Preset::of(game, player);
                commands.trigger(FileCommand::Choose(Purpose::SavePreset(preset)));
            }
        });
    }
}
