//! The export that goes on while the window plays.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{ProgressBar, Ui};

use super::export_form::{ExportSource, Form};
use crate::ecs::tasks::{Export, Task};
use crate::gui::app::{AddHandler, NoticeCommand, RootUi, notices};
use crate::gui::files::{FileChooser, FileCommand, Purpose, gate_for_chosen};
use crate::gui::widgets;
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::platform::IS_BROWSER;
use crate::scene::Ink;
use crate::search::views::Exercise;
use crate::share::export::{self, Format};

pub fn plugin(app: &mut App) {
    app.init_resource::<Exporter>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_systems(Update, write_when_ready);
}

#[derive(Resource, Default)]
pub struct Exporter {
    form: Option<Form>,
    task: Option<Task<Export>>,
    /// Where the export under way goes, and how many ticks it has to play.
    output: Option<Output>,
    ticks: usize,
    /// What follows it: an exercise's solution.
    waiting: VecDeque<(Output, Export)>,
}

#[derive(Event)]
pub enum ExportCommand {
    Open,
    OpenForExercise(Exercise),
    /// Starts the export that the open dialog describes.
    WriteTo(PathBuf),
}

fn handle_command(
    command: On<ExportCommand>,
    mut exporter: ResMut<Exporter>,
    shown: ExportSource,
) -> Result<(), Error> {
    match &*command {
        ExportCommand::Open => exporter.form = Some(Form::new(&shown, None)),
        ExportCommand::OpenForExercise(exercise) => {
            exporter.form = Some(Form::new(&shown, Some(exercise)))
        }
        ExportCommand::WriteTo(path) => exporter.start(path)?,
    }
    Ok(())
}

/// The file is written only once all of it is there, so an export that is cut short leaves nothing.
fn write_when_ready(mut exporter: ResMut<Exporter>, mut commands: Commands) {
    if let Some(answer) = Task::take_answer(&mut exporter.task)
        && let Some(output) = exporter.output.take()
    {
        let written = answer.and_then(|bytes| output.write(bytes));
        let news = written.map(|()| format!("Exported {}", output.path().display()));
        if news.is_ok() {
            exporter.begin_next();
        }
        commands.trigger(NoticeCommand::Show(news));
    }
}

/// Closing the dialog does not stop an export that is under way.
pub fn show(
    mut root: ResMut<RootUi>,
    mut exporter: ResMut<Exporter>,
    chooser: Res<FileChooser>,
    mut commands: Commands,
) {
    let ui = root.get();
    if exporter.is_busy() {
        ui.request_repaint();
    }
    let is_free = !exporter.is_busy();
    let Some(form) = exporter.form.as_mut().filter(|_| !chooser.is_open()) else {
        return;
    };
    let help = if is_free {
        "Make the file"
    } else {
        "Wait for the export under way, or cancel it"
    };
    let is_open = widgets::dialog(ui, "Export", 330.0, |ui| {
        form.ui(ui);
        ui.separator();
        if IS_BROWSER && form.format == Format::Mp4 {
            widgets::alert(ui, &widgets::needs_desktop("An MP4"), Ink::Orange);
        } else if widgets::button_if(is_free, ui, "Export to a file…", help) {
            commands.trigger(FileCommand::Choose(Purpose::Export(form.format)));
        }
    });
    if !is_open || widgets::take_escape(ui) {
        exporter.form = None;
    }
}

impl Exporter {
    fn start(&mut self, path: &Path) -> Result<(), Error> {
        let format = Format::of(path)?;
        let Some(form) = self.form.take() else {
            return Ok(());
        };
        let inputs = form.inputs();
        let mut exports = VecDeque::new();
        for (target, export) in form.exports(path, format) {
            // The save dialog has not asked about replacing an exercise's solution, so that is
            // never forced.
            let gate = if target == path {
                gate_for_chosen(path, inputs.clone())
            } else {
                Gate::unforceable(inputs.clone())
            };
            exports.push_back((export::output(&target, &gate)?, export));
        }
        self.waiting = exports;
        self.begin_next();
        Ok(())
    }

    fn begin_next(&mut self) {
        let Some((output, export)) = self.waiting.pop_front() else {
            return;
        };
        self.output = Some(output);
        self.ticks = export.options.ticks.as_ref().map_or(0, |ticks| ticks.len());
        self.task = Some(Task::start(export));
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn progress_ui(&mut self, ui: &mut Ui) {
        let Some(task) = &self.task else { return };
        let done = task.done() as f32 / self.ticks.max(1) as f32;
        if widgets::button(ui, "Cancel", "Stop the export. No file is written.") {
            self.task = None;
        }
        let bar = ProgressBar::new(done).desired_width(130.0);
        ui.add(bar.text("Exporting"));
    }
}
