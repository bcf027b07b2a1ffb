//! The export that goes on while the window plays.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{ProgressBar, Ui};

use super::export_command::ExportCommand;
use super::export_form::{ExportSource, RunsForm};
use super::film_form::FilmForm;
use crate::ecs::tasks::{Export, Task};
use crate::gui::app::{AddHandler, Games, NoticeCommand, RootUi, notices};
use crate::gui::files::{
    FileChooser, FileCommand, Purpose, check_not_a_collection, gate_for_chosen, saved_notice,
};
use crate::gui::widgets;
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::platform;
use crate::run::Run;
use crate::run::programs::inputs_of;
use crate::scene::{Ink, Theme};
use crate::share::export::{self, Format};
use crate::share::lesson::Style;

pub fn plugin(app: &mut App) {
    app.init_resource::<Exporter>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_systems(Update, write_when_ready);
}

#[derive(Resource, Default)]
pub struct Exporter {
    form: Option<Form>,
    task: Option<Task<Export>>,
    /// Where the export under way goes.
    outputs: Option<Outputs>,
    /// What follows it: an exercise's solution.
    waiting: VecDeque<(Outputs, Export)>,
}

enum Form {
    Runs(Box<RunsForm>),
    Film(FilmForm),
}

struct Outputs {
    picture: Output,
    subtitles: Option<Output>,
}

fn handle_command(
    command: On<ExportCommand>,
    mut exporter: ResMut<Exporter>,
    shown: ExportSource,
    games: Res<Games>,
    mut commands: Commands,
) -> Result<(), Error> {
    let of_runs = |exercise| Form::Runs(Box::new(RunsForm::new(&shown, exercise)));
    exporter.form = Some(match &*command {
        ExportCommand::Open => of_runs(None),
        ExportCommand::OpenForExercise(exercise) => of_runs(Some(exercise)),
        ExportCommand::OpenForFilm(lesson) => Form::Film(FilmForm {
            lesson: lesson.clone(),
            format: [Format::Mp4, Format::Webm]
                .into_iter()
                .find(|format| can_write(*format))
                .unwrap_or(Format::Gif),
            style: Style {
                light: shown.preferences.theme == Theme::Light,
                ..Style::default()
            },
        }),
        ExportCommand::WriteTo(path) => {
            let is_replay = |run: &&Run| run.setup().game.formats.of_path(path).is_some();
            let Some(run) = exporter
                .form
                .as_ref()
                .and_then(Form::only_run)
                .filter(is_replay)
            else {
                return exporter.start(path, &games);
            };
            check_not_a_collection(path, &run.setup().game)?;
            run.write_replay(
                path,
                &gate_for_chosen(path, inputs_of(std::slice::from_ref(run))),
            )?;
            commands.trigger(saved_notice(path));
            exporter.form = None;
            return Ok(());
        }
    });
    Ok(())
}

fn can_write(format: Format) -> bool {
    !format.is_video() || platform::can_encode(format.extension())
}

/// The file is written only once all of it is there, so an export that is cut short leaves nothing.
fn write_when_ready(mut exporter: ResMut<Exporter>, mut commands: Commands) {
    if let Some(answer) = Task::take_answer(&mut exporter.task)
        && let Some(Outputs { picture, subtitles }) = exporter.outputs.take()
    {
        let written = answer.and_then(|exported| {
            picture.write(exported.bytes)?;
            subtitles.map_or(Ok(()), |output| output.write(exported.subtitles))
        });
        let news = written.map(|()| format!("Exported {}", picture.path().display()));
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
        // Drawing frames would take the processor from the export.
        ui.request_repaint_after_secs(0.2);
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
    let (title, stem) = match form {
        Form::Runs(_) => ("Export", "run"),
        Form::Film(_) => ("Make a film", "film"),
    };
    let is_open = widgets::dialog(ui, title, 330.0, |ui| {
        let format = form.ui(ui);
        ui.separator();
        if !can_write(*format) {
            widgets::alert(
                ui,
                "This browser has no encoder for that kind of video.",
                Ink::Orange,
            );
            if widgets::button(ui, "Make a GIF instead", "It needs no encoder") {
                *format = Format::Gif;
            }
        } else if widgets::button_if(is_free, ui, "Export to a file…", help) {
            commands.trigger(FileCommand::Choose(Purpose::Export(stem, *format)));
        }
        if let Some(level_format) = form.only_run().and_then(|run| run.setup().game.format()) {
            let label = format!("Export as a .{} replay…", level_format.extension);
            if widgets::button(
                ui,
                &label,
                "The level and all the moves, for other programs to play",
            ) {
                commands.trigger(FileCommand::Choose(Purpose::ExportReplay(
                    level_format.extension,
                )));
            }
        }
    });
    if !is_open || widgets::take_escape(ui) {
        exporter.form = None;
    }
}

impl Form {
    fn only_run(&self) -> Option<&Run> {
        match self {
            Self::Runs(form) => form.only_run(),
            Self::Film(_) => None,
        }
    }

    /// Returns the format that is chosen.
    fn ui(&mut self, ui: &mut Ui) -> &mut Format {
        match self {
            Self::Runs(form) => {
                form.ui(ui);
                &mut form.format
            }
            Self::Film(form) => {
                form.ui(ui);
                &mut form.format
            }
        }
    }
}

impl Exporter {
    /// After an error the dialog stays open, with all its choices.
    fn start(&mut self, path: &Path, games: &Games) -> Result<(), Error> {
        let format = Format::of(path)?;
        // The save dialog has asked about replacing `path` alone, so no other file is forced.
        let gate = |target: &Path, inputs: Vec<PathBuf>| match target == path {
            true => gate_for_chosen(path, inputs),
            false => Gate::unforceable(inputs),
        };
        self.waiting = match &self.form {
            None => return Ok(()),
            Some(Form::Runs(form)) => {
                let checked = form
                    .exports(path, format)
                    .into_iter()
                    .map(|(target, export)| {
                        let picture = export::output(&target, &gate(&target, form.inputs()))?;
                        Ok((
                            Outputs {
                                picture,
                                subtitles: None,
                            },
                            export,
                        ))
                    });
                checked.collect::<Result<_, Error>>()?
            }
            Some(Form::Film(_)) if format.is_still() => {
                return Err(Error::new("A film's name ends in .mp4, .webm or .gif."));
            }
            Some(Form::Film(FilmForm { lesson, style, .. })) => {
                let outputs = Outputs {
                    picture: export::output(path, &gate(path, Vec::new()))?,
                    subtitles: lesson.subtitles_output(path, style, &Gate::unforceable([]))?,
                };
                [(outputs, Export::of_lesson(lesson, style, format, games)?)].into()
            }
        };
        self.form = None;
        self.begin_next();
        Ok(())
    }

    fn begin_next(&mut self) {
        if let Some((outputs, export)) = self.waiting.pop_front() {
            self.outputs = Some(outputs);
            self.task = Some(Task::start(export));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn progress_ui(&mut self, ui: &mut Ui) {
        let Some(task) = &self.task else { return };
        let done = task.done() as f32 / 100.0;
        if widgets::button(ui, "Cancel", "Stop the export. No file is written.") {
            self.task = None;
        }
        let bar = ProgressBar::new(done).desired_width(130.0);
        ui.add(bar.text("Exporting"));
    }
}
