//! The dialog behind the Check button: is the formula admissible and consistent?

use egui::Ui;

use super::{Studio, theme};
use crate::gui::task::Task;
use crate::model::Error;
use crate::run::{Player, Setup};
use crate::scene::Ink;

pub struct Checker {
    formula: String,
    task: Option<Task<Result<String, Error>>>,
    result: Option<Result<String, Error>>,
}

impl Checker {
    /// Shows the Check button where it applies, and gives a check under way if it was clicked.
    pub fn button(setup: &Setup, player: &Player, ui: &mut Ui) -> Option<Self> {
        let (check, formula) = setup
            .game
            .check_heuristic
            .zip(player.settings.first_formula())?;
        theme::button(
            ui,
            "Check",
            "Is this formula admissible and consistent? It needs a small level.",
        )
        .then(|| {
            let (label, formula, start) = (
                formula.label().to_owned(),
                formula.clone(),
                setup.start.clone(),
            );
            let task = Task::spawn(move |progress| {
                check(&start, &formula, progress).map(|report| report.to_string())
            });
            Self {
                formula: label,
                task: Some(task),
                result: None,
            }
        })
    }
}

pub fn show(studio: &mut Studio, ui: &Ui) {
    let Some(checker) = &mut studio.checker else {
        return;
    };
    checker.result = Task::take_answer(&mut checker.task).or(checker.result.take());
    let mut is_open = true;
    theme::dialog(ui, "Heuristic check", 520.0, &mut is_open).show(ui.ctx(), |ui| {
        theme::aside(ui, &checker.formula);
        match &checker.result {
            Some(Ok(report)) => {
                _ = egui::ScrollArea::vertical().show(ui, |ui| ui.monospace(report))
            }
            Some(Err(error)) => theme::alert(ui, &error.to_string(), Ink::Red),
            None => _ = ui.spinner(),
        }
    });
    studio.checker.take_if(|_| !is_open);
}
