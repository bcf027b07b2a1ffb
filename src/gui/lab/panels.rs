//! The lab's panels, and the question that it asks before it starts a program.

use bevy::prelude::{Commands, Res, ResMut};
use egui::{CentralPanel, Label, Modal, Panel, ProgressBar, RichText, ScrollArea, Ui};

use super::form;
use super::state::{Lab, LabCommand, Sweep};
use crate::Catalog;
use crate::gui::app::{Games, RootUi};
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::Playback;
use crate::gui::widgets;
use crate::scene::Ink;

pub fn show(
    mut root: ResMut<RootUi>,
    mut lab: ResMut<Lab>,
    games: Res<Games>,
    playback: Playback,
    mut commands: Commands,
) {
    let ui = root.get();
    Panel::bottom("lab actions").show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| lab.actions_ui(ui, &games, &mut commands));
        ui.add_space(2.0);
    });
    widgets::side_panel("study", ui, |ui| {
        widgets::section(ui, "Study");
        if let Some(study) = form::pick_study(ui, &lab.form.study, &games, playback.focused()) {
            commands.trigger(LabCommand::OpenStudy(Box::new(study)));
        }
        lab.form.ui(ui, &games);
    });
    CentralPanel::default().show(ui, |ui| lab.results_ui(ui));
}

pub fn show_question(mut root: ResMut<RootUi>, mut lab: ResMut<Lab>, games: Res<Games>) {
    let ui = root.get();
    if lab.is_awaited() {
        ui.request_repaint();
    }
    if !lab.unapproved.is_empty() {
        lab.question_ui(ui, &games);
    }
}

impl Lab {
    fn question_ui(&mut self, ui: &Ui, catalog: &Catalog) {
        let question = Modal::new("programs".into()).show(ui.ctx(), |ui| {
            ui.set_width(520.0);
            ui.heading("Let this study start external agents?");
            ui.label("They run with your rights, so allow them only if you trust the study.");
            ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                for program in &self.unapproved {
                    let text = RichText::new(program.escape_debug().to_string()).monospace();
                    ui.add(Label::new(text).wrap());
                }
            });
            ui.horizontal(|ui| {
                if widgets::button(ui, "Cancel", "Start nothing") {
                    ui.close();
                }
                let help = "Run these commands and play the study";
                if widgets::button(ui, "Allow and run", help) {
                    for program in &self.unapproved {
                        self.allowed.allow(program);
                    }
                    self.run(catalog);
                }
            });
        });
        if question.should_close() {
            self.unapproved.clear();
        }
    }

    fn actions_ui(&mut self, ui: &mut Ui, catalog: &Catalog, commands: &mut Commands) {
        if let Some(task) = self.sweep.as_ref().and_then(|sweep| sweep.task.as_ref()) {
            if widgets::button(ui, "Stop", "Stop the sweep, and keep the results so far") {
                task.stop();
            }
        } else if widgets::button(ui, "▶ Run", "Play every game of the study") {
            self.run(catalog);
        }
        let study = &self.form.study;
        let help = "Keep the study as a file, for Open… or `mazemind sweep`";
        if widgets::button(ui, "Save study…", help) {
            let purpose = Purpose::SaveStudy(Box::new(study.clone()));
            commands.trigger(FileCommand::Choose(purpose));
        }
        let has_own_map = study
            .levels
            .iter()
            .any(|name| study.maps.contains_key(name));
        let help = if has_own_map {
            "A command cannot hold your own level. Save the study, and sweep that file.".to_owned()
        } else {
            study.command()
        };
        if widgets::button_if(!has_own_map, ui, "Copy command", &help) {
            ui.ctx().copy_text(study.command());
        }
        let has_rows = |sweep: &Sweep| sweep.task.is_none() && sweep.has_results();
        let can_report = self.sweep.as_ref().is_some_and(has_rows);
        let help = "Save the page, tables and plots";
        if widgets::button_if(can_report, ui, "Report…", help) {
            commands.trigger(FileCommand::Choose(Purpose::Report));
        }
        if let Some(sweep) = &self.sweep {
            progress_ui(ui, sweep);
        }
    }

    fn results_ui(&mut self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            widgets::alert(ui, &error.to_string(), Ink::Red);
        }
        let Some(sweep) = &mut self.sweep else {
            let help = "Choose what to compare, then press Run.";
            ui.centered_and_justified(|ui| ui.weak(help));
            return;
        };
        if let Some(index) = sweep.results.ui(ui) {
            self.watch_game(index);
        }
    }
}

fn progress_ui(ui: &mut Ui, sweep: &Sweep) {
    let games = sweep.results.latest.games;
    let mut done = sweep.results.latest.games_played;
    let mut time_left = String::new();
    if let Some(task) = &sweep.task {
        ui.request_repaint();
        done = task.done().min(games);
        if done > 0 {
            let seconds = task.age().as_secs_f64() * (games - done) as f64 / done as f64;
            time_left = format!(", {seconds:.0} s left");
        }
    }
    if games > 0 {
        let text = format!("{done} of {games} games{time_left}");
        ui.add(ProgressBar::new(done as f32 / games as f32).text(text));
    }
}
