//! The export dialog's choices. They begin as what the window shows.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;
use egui::{DragValue, TextEdit, Ui};

use crate::ecs::tasks::{Export, SentRun};
use crate::gui::app::{Preferences, Screen};
use crate::gui::board::Camera;
use crate::gui::lessons::Lessons;
use crate::gui::playback::Playback;
use crate::gui::widgets;
use crate::run::{OverlaySwitches, Run};
use crate::scene::Theme;
use crate::search::record::Record;
use crate::search::views::{Exercise, Panel};
use crate::share::export::{Format, HOLDS, Options, SPEEDS, WIDTHS, solution_path};
use crate::share::lesson::Scene;

const SLIDE: (u32, u32) = (1920, 1080);

#[derive(SystemParam)]
pub struct ExportSource<'w, 's> {
    playback: Playback<'w, 's>,
    preferences: Res<'w, Preferences>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    lessons: Res<'w, Lessons>,
}

pub struct Form {
    /// The runs as they were when the dialog opened.
    runs: Vec<Run>,
    length: usize,
    pub format: Format,
    /// The tick that the window was at, and the last step of its search.
    tick: usize,
    last_step: u32,
    /// Whether steps of that search are exported, and not ticks.
    is_of_search: bool,
    ticks: Span<usize>,
    steps: Span<u32>,
    switches: OverlaySwitches,
    has_overlays: bool,
    exercise: Option<(Arc<Record>, Exercise)>,
    options: Options,
}

/// What an animation goes through, and what a still shows.
struct Span<T> {
    from: T,
    to: T,
    still: T,
}

impl Form {
    pub fn new(shown: &ExportSource, exercise: Option<&Exercise>) -> Self {
        let playback = &shown.playback;
        let record = playback
            .focused()
            .search()
            .map(|(_, record)| record.clone());
        let exercise = record.zip(exercise.cloned());
        let runs = if exercise.is_some() {
            vec![playback.focused().run().clone()]
        } else {
            playback.runs()
        };
        let scene = shown
            .lessons
            .scene()
            .filter(|scene| !scene.title.is_empty());
        let step = playback.search_step();
        let mut options = Options {
            theme: shown.preferences.theme,
            title: scene.map(|scene| scene.title.clone()).unwrap_or_default(),
            panel: shown
                .screen
                .panel(playback)
                .filter(|_| step.is_some() || shown.screen.is_presenting()),
            camera: shown.camera.framing(),
            ..Options::default()
        };
        if runs.len() > 1 || options.panel.is_some() {
            options.width += options.width / 2;
        }
        let last_step = playback.search_steps();
        Self {
            runs,
            length: playback.length(),
            format: if step.is_some() && !playback.is_playing() {
                Format::Png
            } else {
                Format::Gif
            },
            tick: playback.tick(),
            last_step,
            is_of_search: step.is_some(),
            ticks: Span {
                from: 0,
                to: playback.length(),
                still: playback.tick(),
            },
            steps: Span {
                from: 0,
                to: last_step,
                still: step.unwrap_or(0),
            },
            switches: shown.preferences.switches().clone(),
            has_overlays: shown.preferences.shows_overlays,
            exercise,
            options,
        }
    }

    /// The one export that goes to `path`, or an exercise's two.
    pub fn exports(self, path: &Path, format: Format) -> Vec<(PathBuf, Export)> {
        let Self { ticks, steps, .. } = &self;
        let (ticks, steps) = match (self.is_of_search, format.is_still()) {
            (true, true) => (self.tick..self.tick + 1, Some(steps.still..steps.still + 1)),
            (true, false) => (
                self.tick..self.tick + 1,
                Some(steps.from..steps.to.max(steps.from) + 1),
            ),
            (false, true) => (ticks.still..ticks.still + 1, None),
            (false, false) => (ticks.from..ticks.to.max(ticks.from), None),
        };
        let overlays = (self.has_overlays || steps.is_some()).then_some(self.switches);
        let options = Options {
            ticks: Some(ticks),
            steps,
            overlays,
            ..self.options
        };
        let export = |options| Export {
            runs: self.runs.iter().cloned().map(SentRun::from).collect(),
            format,
            options,
        };
        let Some((record, exercise)) = &self.exercise else {
            return vec![(path.to_owned(), export(options))];
        };
        let [question, solution] = options.sheets(record, exercise);
        vec![
            (path.to_owned(), export(question)),
            (solution_path(path), export(solution)),
        ]
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        crate::run::programs::inputs_of(&self.runs)
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let is_exercise = self.exercise.is_some();
        widgets::row(ui, "Format", "An animation, or one picture", |ui, _| {
            for format in Format::ALL
                .into_iter()
                .filter(|format| format.is_still() || !is_exercise)
            {
                let name = format.extension().to_uppercase();
                ui.selectable_value(&mut self.format, format, name)
                    .on_hover_text(about(format));
            }
        });
        if is_exercise {
            widgets::aside(
                ui,
                "The solution goes beside the question, with -solution in its name.",
            );
        } else {
            self.time_ui(ui);
            self.panel_ui(ui);
        }
        self.size_ui(ui);
        let options = &mut self.options;
        let title = TextEdit::singleline(&mut options.title).char_limit(Scene::LONGEST_TITLE);
        widgets::text_row(ui, "Title", "A line above the picture", title);
        ui.checkbox(&mut self.has_overlays, "Overlays and legend")
            .on_hover_text("Those that are switched on in the window");
        ui.checkbox(&mut options.caption, "Caption")
            .on_hover_text("The agent, its parameters and the figures");
        let mut is_light = options.theme == Theme::Light;
        ui.checkbox(&mut is_light, "Light background")
            .on_hover_text("White, for print");
        options.theme = if is_light { Theme::Light } else { Theme::Dark };
    }

    fn time_ui(&mut self, ui: &mut Ui) {
        widgets::row(
            ui,
            "Show",
            "The game, or the search at the present tick",
            |ui, _| {
                ui.selectable_value(&mut self.is_of_search, false, "The game")
                    .on_hover_text("Any of its ticks");
                ui.add_enabled_ui(self.last_step > 0, |ui| {
                    ui.selectable_value(&mut self.is_of_search, true, "This search")
                        .on_hover_text("Any of its steps")
                        .on_disabled_hover_text(
                            "Pause at a tick that has a search, and export again",
                        );
                });
            },
        );

        let is_still = self.format.is_still();
        if self.is_of_search {
            self.steps.ui(
                ui,
                is_still,
                ["Step", "From step", "To step"],
                0..=self.last_step,
            );
        } else {
            self.ticks.ui(
                ui,
                is_still,
                ["Tick", "From tick", "To tick"],
                0..=self.length,
            );
        }
        if !is_still {
            let speed = DragValue::new(&mut self.options.speed)
                .range(SPEEDS)
                .speed(0.05);
            widgets::number(
                ui,
                "Speed",
                "A multiple of the normal pace",
                speed.suffix("×"),
            );
            let hold = DragValue::new(&mut self.options.hold)
                .range(HOLDS)
                .speed(0.05);
            widgets::number(
                ui,
                "Hold",
                "How long the last frame stays",
                hold.suffix(" s"),
            );
        }
    }

    fn panel_ui(&mut self, ui: &mut Ui) {
        widgets::row(ui, "Beside it", "What stands beside the board", |ui, _| {
            for (panel, label, help) in [
                (None, "Nothing", "Only the board"),
                (Some(Panel::Why), "Reasons", "Why this move"),
                (Some(Panel::Search), "Nodes", "The frontier or the tree"),
            ] {
                ui.selectable_value(&mut self.options.panel, panel, label)
                    .on_hover_text(help);
            }
        });
    }

    fn size_ui(&mut self, ui: &mut Ui) {
        let options = &mut self.options;
        let help = "Otherwise it is as tall as it needs";
        if let Some(is_slide) =
            widgets::checkbox(ui, options.height.is_some(), "A slide of fixed size", help)
        {
            let (width, height) = SLIDE;
            options.width = if is_slide {
                width
            } else {
                Options::default().width
            };
            options.height = is_slide.then_some(height);
        }
        let width = DragValue::new(&mut options.width).range(WIDTHS).speed(4);
        widgets::number(ui, "Width", "The picture's width", width.suffix(" px"));
        if let Some(height) = &mut options.height {
            let height = DragValue::new(height).range(WIDTHS).speed(4);
            widgets::number(ui, "Height", "The picture's height", height.suffix(" px"));
        }
    }
}

impl<T: egui::emath::Numeric> Span<T> {
    fn ui(
        &mut self,
        ui: &mut Ui,
        is_still: bool,
        [still, from, to]: [&str; 3],
        range: RangeInclusive<T>,
    ) {
        if is_still {
            widgets::number(
                ui,
                still,
                "The one to show",
                DragValue::new(&mut self.still).range(range),
            );
            return;
        }
        let last = *range.end();
        widgets::number(
            ui,
            from,
            "The first to show",
            DragValue::new(&mut self.from).range(range),
        );
        widgets::number(
            ui,
            to,
            "The one to end on",
            DragValue::new(&mut self.to).range(self.from..=last),
        );
    }
}

fn about(format: Format) -> &'static str {
    match format {
        Format::Gif => "An animation for slides",
        Format::Mp4 => "A video; needs ffmpeg",
        Format::Png => "One picture",
        Format::Svg => "One picture, as vectors",
    }
}
