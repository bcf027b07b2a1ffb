//! The export dialog, and the export that goes on while the window plays.

use std::path::Path;

use egui::{DragValue, Ui};

use super::file_picker::Purpose;
use super::{Studio, theme};
use crate::export::{self, Format, HOLDS, Options, SPEEDS, WIDTHS};
use crate::gui::preferences::Preferences;
use crate::gui::session::Session;
use crate::gui::task::Task;
use crate::model::Error;
use crate::run::{OverlaySwitches, Run};
use crate::scene::Theme;

#[derive(Default)]
pub struct Exporting {
    form: Option<Form>,
    /// The export under way, and how many ticks it has to play.
    task: Option<Task<Result<String, Error>>>,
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

impl Exporting {
    pub fn is_open(&self) -> bool {
        self.form.is_some()
    }

    /// Closes the dialog. An export under way goes on.
    pub fn close(&mut self) {
        self.form = None;
    }

    pub fn open(&mut self, session: &Session, preferences: &Preferences) {
        let width = Options::default().width * if session.lanes().len() > 1 { 3 } else { 2 } / 2;
        self.form = Some(Form {
            runs: session.runs(),
            length: session.length(),
            format: Format::Gif,
            from: 0,
            to: session.length(),
            still: session.tick(),
            switches: preferences.overlays.clone(),
            has_overlays: preferences.shows_overlays,
            options: Options {
                theme: preferences.theme,
                width,
                ..Options::default()
            },
        });
    }

    pub fn start(&mut self, path: &Path) {
        let Some(form) = self.form.take() else { return };
        let is_still = Format::of(path).is_ok_and(Format::is_still);
        let ticks = if is_still {
            form.still..form.still + 1
        } else {
            form.from..form.to.max(form.from)
        };
        self.ticks = ticks.len();
        let options = Options {
            ticks: Some(ticks),
            overlays: form.has_overlays.then_some(form.switches),
            ..form.options
        };
        let path = path.to_owned();
        self.task = Some(Task::spawn(move |progress| {
            export::export(&form.runs, &path, &options, progress)
                .map(|()| format!("Exported {}", path.display()))
        }));
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        let Some(task) = &self.task else { return };
        let done = task.progress().done() as f32 / self.ticks.max(1) as f32;
        if theme::button(ui, "Cancel", "Stop the export. No file is written.") {
            self.task = None;
        }
        ui.add(
            egui::ProgressBar::new(done)
                .desired_width(130.0)
                .text("Exporting"),
        );
    }
}

pub fn show(studio: &mut Studio, ui: &Ui) {
    let exporting = &mut studio.exporting;
    if let Some(result) = Task::take_answer(&mut exporting.task) {
        studio.notice = Some(result);
    }
    let is_busy = exporting.task.is_some();
    if is_busy {
        ui.request_repaint();
    }
    let Some(form) = exporting
        .form
        .as_mut()
        .filter(|_| !studio.file_picker.is_open())
    else {
        return;
    };
    let mut is_open = true;
    theme::dialog(ui, "Export", 330.0, &mut is_open).show(ui.ctx(), |ui| {
        form.show(ui);
        ui.separator();
        let help = if is_busy {
            "Wait for the export under way, or cancel it"
        } else {
            "Choose where to write it"
        };
        if ui
            .add_enabled_ui(!is_busy, |ui| theme::button(ui, "Export to a file…", help))
            .inner
        {
            studio.file_picker.ask(Purpose::Export(form.format));
        }
    });
    exporting.form.take_if(|_| !is_open);
}

impl Form {
    fn show(&mut self, ui: &mut Ui) {
        fn number(ui: &mut Ui, label: &str, help: &str, value: DragValue<'_>) {
            theme::row(ui, label, help, |ui, label| {
                ui.add(value).labelled_by(label).on_hover_text(help)
            });
        }
        theme::row(ui, "Format", "A film, or one tick", |ui, _| {
            for (format, help) in Format::ALL.into_iter().zip([
                "A film for slides",
                "A film; needs ffmpeg",
                "One tick",
                "One tick, as vectors",
            ]) {
                ui.selectable_value(&mut self.format, format, format.extension().to_uppercase())
                    .on_hover_text(help);
            }
        });
        let options = &mut self.options;
        if self.format.is_still() {
            number(
                ui,
                "Tick",
                "The tick to show",
                DragValue::new(&mut self.still).range(0..=self.length),
            );
        } else {
            number(
                ui,
                "From tick",
                "The first tick to play",
                DragValue::new(&mut self.from).range(0..=self.length),
            );
            number(
                ui,
                "To tick",
                "The tick to end on",
                DragValue::new(&mut self.to).range(self.from..=self.length),
            );
            number(
                ui,
                "Speed",
                "A multiple of the normal pace",
                DragValue::new(&mut options.speed)
                    .range(SPEEDS)
                    .speed(0.05)
                    .suffix("×"),
            );
            number(
                ui,
                "Hold",
                "How long the last frame stays",
                DragValue::new(&mut options.hold)
                    .range(HOLDS)
                    .speed(0.05)
                    .suffix(" s"),
            );
        }
        number(
            ui,
            "Width",
            "The picture's width",
            DragValue::new(&mut options.width)
                .range(WIDTHS)
                .speed(4)
                .suffix(" px"),
        );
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
