//! The export dialog, and the export that goes on while the window plays.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{DragValue, ProgressBar, Ui};

use super::chooser::FileChooser;
use super::command::{Command, Purpose};
use super::playback::Playback;
use super::preferences::Preferences;
use super::root_ui::RootUi;
use super::widgets;
use crate::export::{Format, HOLDS, Options, SPEEDS, WIDTHS};
use crate::model::{Error, files};
use crate::platform::IS_BROWSER;
use crate::run::{OverlaySwitches, Run};
use crate::scene::{Ink, Theme};
use crate::work::{Export, SentRun, Task};

pub fn plugin(app: &mut App) {
    app.init_resource::<Exporter>()
        .add_observer(obey)
        .add_systems(Update, write_when_ready);
}

#[derive(Resource, Default)]
pub struct Exporter {
    form: Option<Form>,
    task: Option<Task<Export>>,
    /// Where the export under way goes, and how many ticks it has to play.
    path: PathBuf,
    ticks: usize,
}

struct Form {
    /// The runs as they were when the dialog opened.
    runs: Vec<Run>,
    length: usize,
    format: Format,
    from: usize,
    to: usize,
    still: usize,
    switches: OverlaySwitches,
    has_overlays: bool,
    options: Options,
}

fn obey(
    command: On<Command>,
    mut exporter: ResMut<Exporter>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    match &*command {
        Command::OpenExport => exporter.form = Some(Form::new(&playback, &preferences)),
        Command::UseFile(path, Purpose::Export(_)) => {
            if let Err(error) = exporter.start(path) {
                commands.trigger(Command::Notify(Err(error)));
            }
        }
        _ => {}
    }
}

/// The file is written only once all of it is there, so an export that is cut short leaves nothing.
fn write_when_ready(mut exporter: ResMut<Exporter>, mut commands: Commands) {
    if let Some(answer) = Task::take_answer(&mut exporter.task) {
        let written = answer.and_then(|bytes| files::write(&exporter.path, bytes));
        let news = written.map(|()| format!("Exported {}", exporter.path.display()));
        commands.trigger(Command::Notify(news));
    }
}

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
    if !chooser.is_open() {
        exporter.ui(ui, &mut commands);
    }
}

impl Exporter {
    fn start(&mut self, path: &Path) -> Result<(), Error> {
        let format = Format::of(path)?;
        let Some(form) = self.form.take() else {
            return Ok(());
        };
        let ticks = if format.is_still() {
            form.still..form.still + 1
        } else {
            form.from..form.to.max(form.from)
        };
        self.path = path.to_owned();
        self.ticks = ticks.len();
        self.task = Some(Task::start(Export {
            runs: form.runs.into_iter().map(SentRun::from).collect(),
            format,
            options: Options {
                ticks: Some(ticks),
                overlays: form.has_overlays.then_some(form.switches),
                ..form.options
            },
        }));
        Ok(())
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
        ui.add(
            ProgressBar::new(done)
                .desired_width(130.0)
                .text("Exporting"),
        );
    }

    /// Closing the dialog lets an export under way go on.
    fn ui(&mut self, ui: &Ui, commands: &mut Commands) {
        let Some(form) = &mut self.form else { return };
        let is_free = self.task.is_none();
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
                commands.trigger(Command::ChooseFile(Purpose::Export(form.format)));
            }
        });
        if !is_open || widgets::take_escape(ui) {
            self.form = None;
        }
    }
}

impl Form {
    fn new(playback: &Playback, preferences: &Preferences) -> Self {
        let mut options = Options {
            theme: preferences.theme,
            ..Options::default()
        };
        if playback.sides().len() > 1 {
            options.width += options.width / 2;
        }
        Self {
            runs: playback.runs(),
            length: playback.length(),
            format: Format::Gif,
            from: 0,
            to: playback.length(),
            still: playback.tick(),
            switches: preferences.overlays.clone(),
            has_overlays: preferences.shows_overlays,
            options,
        }
    }

    fn ui(&mut self, ui: &mut Ui) {
        widgets::row(ui, "Format", "An animation, or one tick", |ui, _| {
            for format in Format::ALL {
                let name = format.extension().to_uppercase();
                ui.selectable_value(&mut self.format, format, name)
                    .on_hover_text(about(format));
            }
        });
        let options = &mut self.options;
        if self.format.is_still() {
            let still = DragValue::new(&mut self.still).range(0..=self.length);
            widgets::number(ui, "Tick", "The tick to show", still);
        } else {
            let from = DragValue::new(&mut self.from).range(0..=self.length);
            widgets::number(ui, "From tick", "The first tick to play", from);
            let to = DragValue::new(&mut self.to).range(self.from..=self.length);
            widgets::number(ui, "To tick", "The tick to end on", to);
            let speed = DragValue::new(&mut options.speed).range(SPEEDS).speed(0.05);
            widgets::number(
                ui,
                "Speed",
                "A multiple of the normal pace",
                speed.suffix("×"),
            );
            let hold = DragValue::new(&mut options.hold).range(HOLDS).speed(0.05);
            widgets::number(
                ui,
                "Hold",
                "How long the last frame stays",
                hold.suffix(" s"),
            );
        }
        let width = DragValue::new(&mut options.width).range(WIDTHS).speed(4);
        widgets::number(ui, "Width", "The picture's width", width.suffix(" px"));
        ui.checkbox(&mut self.has_overlays, "Overlays and legend")
            .on_hover_text("Those that are switched on in the window");
        ui.checkbox(&mut options.caption, "Caption")
            .on_hover_text("The agent, its parameters and the figures");
        let mut is_light = options.theme == Theme::Light;
        ui.checkbox(&mut is_light, "Light ground")
            .on_hover_text("White, for print");
        options.theme = if is_light { Theme::Light } else { Theme::Dark };
    }
}

fn about(format: Format) -> &'static str {
    match format {
        Format::Gif => "An animation for slides",
        Format::Mp4 => "A video; needs ffmpeg",
        Format::Png => "One tick",
        Format::Svg => "One tick, as vectors",
    }
}
