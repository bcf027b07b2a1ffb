//! The Lab view: a study's form, and its tables and plots filling in as it is played.

mod form;
mod results;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use egui::{CentralPanel, Panel, Ui};

use self::results::Results;
pub use self::results::show_table;
use super::file_picker::Purpose;
use super::{Studio, View, side_panel, theme};
use crate::gui::task::Task;
use crate::lab::{Plan, Shard, Study, Sweep, all_cores, report};
use crate::model::Error;
use crate::scene::Ink;

#[derive(Default)]
pub struct Lab {
    pub study: Study,
    /// Counts the studies that were put in the form whole, so that its text fields start anew.
    edition: u32,
    /// The sweep, once its plan has been checked. That is done on the task, as it may start programs.
    sweep: Arc<OnceLock<Arc<Sweep>>>,
    task: Option<Task<Result<u64, Error>>>,
    reporting: Option<Task<Result<String, Error>>>,
    /// Holds the rows, which a report is made from.
    scratch: Option<Arc<tempfile::TempDir>>,
    error: Option<Error>,
    results: Results,
}

impl Lab {
    pub fn fill_in(&mut self, study: Study) {
        (self.study, self.edition, self.error) = (study, self.edition + 1, None);
    }

    pub fn write_report(&mut self, folder: &Path) {
        let (Some(scratch), folder) = (self.scratch.clone(), folder.to_owned()) else {
            return;
        };
        let done = format!("Wrote the report: {}", folder.join("index.html").display());
        self.reporting = Some(Task::spawn(move |_| {
            report::write(&[rows_in(&scratch)], &folder).map(|_| done)
        }));
    }
}

fn rows_in(scratch: &tempfile::TempDir) -> PathBuf {
    scratch.path().join("games.csv")
}

/// Shows the lab. The first time, its study is about the game being watched.
pub fn enter(studio: &mut Studio) {
    if studio.lab.study.game.is_empty() {
        let study = form::study_of(&studio.session.setup().game, Some(studio.lane()));
        studio.lab.fill_in(study);
    }
    studio.view = View::Lab;
}

/// Takes the answers of the lab's tasks, which go on in any view.
pub fn poll(studio: &mut Studio, ui: &Ui) {
    let lab = &mut studio.lab;
    if let Some(result) = Task::take_answer(&mut lab.task) {
        lab.error = result.err();
    }
    if let Some(result) = Task::take_answer(&mut lab.reporting) {
        studio.notice = Some(result);
    }
    if (lab.task.is_some() && studio.view == View::Lab) || lab.reporting.is_some() {
        ui.request_repaint();
    }
}

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    Panel::bottom("lab actions").show(ui, |ui| show_actions(studio, ui));
    side_panel(Panel::left("study"), ui, |ui| form::show(studio, ui));
    CentralPanel::default().show(ui, |ui| {
        if let Some(error) = &studio.lab.error {
            theme::alert(ui, &error.to_string(), Ink::Red);
        }
        let Some(sweep) = studio.lab.sweep.get().cloned() else {
            ui.centered_and_justified(|ui| {
                ui.weak("Choose what to compare on the left, then press Run.")
            });
            return;
        };
        let opened = studio
            .lab
            .results
            .show(&sweep, studio.lab.task.is_some(), ui);
        if let Some(run) = opened.and_then(|index| studio.or_tell(sweep.plan.start(index))) {
            studio.session.open(vec![run]);
            studio.view = View::Play;
        }
    });
}

fn show_actions(studio: &mut Studio, ui: &mut Ui) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if let Some(task) = &studio.lab.task {
            if theme::button(ui, "Stop", "Stop the sweep, and keep the results so far") {
                task.progress().cancel();
            }
        } else if theme::button(ui, "▶ Run", "Play every game of the study, on all cores") {
            start(studio);
        }
        let lab = &studio.lab;
        if theme::button(
            ui,
            "Save study…",
            "Keep the study as a file, for Open… or `mazemind sweep`",
        ) {
            studio
                .file_picker
                .ask(Purpose::SaveStudy(lab.study.clone()));
        }
        if theme::button(ui, "Copy command", &lab.study.command()) {
            ui.ctx().copy_text(lab.study.command());
        }
        let has_rows = lab.task.is_none() && lab.sweep.get().is_some();
        if ui
            .add_enabled_ui(has_rows, |ui| {
                theme::button(
                    ui,
                    "Report…",
                    "Write the page, tables and plots into a folder",
                )
            })
            .inner
        {
            studio.file_picker.ask(Purpose::Report);
        }
        if let Some(sweep) = lab.sweep.get() {
            let (done, games) = (sweep.tally().games_seen, sweep.games());
            let left = lab
                .task
                .as_ref()
                .filter(|_| done > 0)
                .map(|task| task.age().as_secs_f64() * (games - done) as f64 / done as f64);
            let left = left.map_or(String::new(), |seconds| format!(", {seconds:.0} s left"));
            ui.add(
                egui::ProgressBar::new(done as f32 / games as f32)
                    .text(format!("{done} of {games} games{left}")),
            );
        }
    });
    ui.add_space(2.0);
}

fn start(studio: &mut Studio) {
    let scratch = tempfile::tempdir()
        .map_err(|error| Error::new(format!("cannot make a scratch folder: {error}")));
    let Some(scratch) = studio.or_tell(scratch).map(Arc::new) else {
        return;
    };
    let lab = &mut studio.lab;
    *lab = Lab {
        study: lab.study.clone(),
        edition: lab.edition,
        scratch: Some(scratch.clone()),
        ..Lab::default()
    };
    let (study, catalog, slot) = (lab.study.clone(), studio.catalog.clone(), lab.sweep.clone());
    lab.task = Some(Task::spawn(move |progress| {
        let sweep = Sweep::new(
            Plan::new(
                &study,
                &catalog,
                &crate::external::Allowed::default(),
                progress,
            )?,
            Shard::WHOLE,
        );
        slot.get_or_init(|| sweep)
            .play(Some(&rows_in(&scratch)), all_cores(), progress)
    }));
}
