//! The export dialog's choices for the runs on show. They begin as what the window shows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;
use egui::{DragValue, TextEdit, Ui};

use super::film_form::{format_ui, frame_rate_ui};
use crate::ecs::tasks::{Export, SentRun};
use crate::gui::app::{Preferences, Screen};
use crate::gui::board::Camera;
use crate::gui::lessons::Lessons;
use crate::gui::playback::Playback;
use crate::gui::search::Practice;
use crate::gui::widgets;
use crate::run::{OverlaySwitches, Run};
use crate::scene::{Framing, Theme};
use crate::search::record::Record;
use crate::search::views::{Exercise, Panel};
use crate::share::export::{Format, HOLDS, Options, SPEEDS, WIDTHS, solution_path};
use crate::share::lesson::{Scene, Style};

#[derive(SystemParam)]
pub struct ExportSource<'w, 's> {
    playback: Playback<'w, 's>,
    pub preferences: Res<'w, Preferences>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    lessons: Res<'w, Lessons>,
    practice: Res<'w, Practice>,
}

pub struct RunsForm {
    /// The runs as they were when the dialog opened.
    runs: Vec<Run>,
    pub format: Format,
    /// The tick that the window was at.
    tick: usize,
    /// Whether steps of that tick's search are exported, and not ticks.
    is_of_search: bool,
    ticks: Span<usize>,
    steps: Span<u32>,
    switches: OverlaySwitches,
    has_overlays: bool,
    windows_camera: Framing,
    exercise: Option<(Arc<Record>, Exercise)>,
    options: Options,
}

/// What an animation goes through, and what a still shows.
struct Span<T> {
    from: T,
    to: T,
    still: T,
    /// The latest that can be chosen.
    last: T,
}

impl RunsForm {
    pub fn new(shown: &ExportSource, exercise: Option<&Exercise>) -> Self {
        let playback = &shown.playback;
        let side = playback.focused();
        let record = side.search().map(|(_, record)| record.clone());
        // A plain picture of an open question would show its answer.
        let exercise = exercise.or_else(|| shown.practice.unanswered(record.as_ref()?));
        let exercise = record.zip(exercise.cloned());
        let runs = if exercise.is_some() {
            vec![side.run().clone()]
        } else {
            playback.runs()
        };
        let title = shown.lessons.scene().map(|scene| scene.title.clone());
        let step = playback.search_step();
        let has_panel = step.is_some() || shown.screen.is_presenting();
        let mut options = Options {
            theme: shown.preferences.theme,
            title: title.unwrap_or_default(),
            panel: shown.screen.panel(playback).filter(|_| has_panel),
            camera: shown.camera.framing(),
            ..Options::default()
        };
        if runs.len() > 1 || options.panel.is_some() {
            options.width += options.width / 2;
        }
        Self {
            runs,
            format: if step.is_some() && !playback.is_playing() {
                Format::Png
            } else {
                Format::Gif
            },
            tick: playback.tick(),
            is_of_search: step.is_some(),
            ticks: Span::whole(playback.length(), playback.tick()),
            steps: Span::whole(playback.search_steps(), step.unwrap_or(0)),
            switches: shown.preferences.switches().clone(),
            has_overlays: shown.preferences.shows_any(),
            windows_camera: options.camera,
            exercise,
            options,
        }
    }

    /// The one export that goes to `path`, or an exercise's two.
    pub fn exports(&self, path: &Path, format: Format) -> Vec<(PathBuf, Export)> {
        let Self { ticks, steps, .. } = &self;
        let this_tick = self.tick..self.tick + 1;
        let (ticks, steps) = match (self.is_of_search, format.is_still()) {
            (true, true) => (this_tick, Some(steps.still..steps.still + 1)),
            (true, false) => (this_tick, Some(steps.from..steps.to.max(steps.from) + 1)),
            (false, true) => (ticks.still..ticks.still + 1, None),
            (false, false) => (ticks.from..ticks.to.max(ticks.from), None),
        };
        let options = Options {
            ticks: Some(ticks),
            steps,
            ..self.options.clone()
        };
        let options = options.with_overlays(self.has_overlays, self.switches.clone());
        let runs = || self.runs.iter().cloned().map(SentRun::from).collect();
        let export = |options| Export::of_runs(runs(), format, options);
        let Some((record, exercise)) = &self.exercise else {
            return vec![(path.to_owned(), export(options))];
        };
        let [question, solution] = options.sheets(record, exercise);
        vec![
            (path.to_owned(), export(question)),
            (solution_path(path), export(solution)),
        ]
    }

    /// The run, if there is only one and it is not for an exercise.
    pub fn only_run(&self) -> Option<&Run> {
        self.runs
            .first()
            .filter(|_| self.runs.len() == 1 && self.exercise.is_none())
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        crate::run::programs::inputs_of(&self.runs)
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let is_exercise = self.exercise.is_some();
        format_ui(ui, &mut self.format, |format| {
            format.is_still() || !is_exercise
        });
        if is_exercise {
            widgets::aside(
                ui,
                "The solution goes beside the question, with -solution in its name.",
            );
        } else {
            self.time_ui(ui);
            self.panel_ui(ui);
            self.camera_ui(ui);
        }
        self.size_ui(ui);
        let options = &mut self.options;
        let title = TextEdit::singleline(&mut options.title).char_limit(Scene::LONGEST_TITLE);
        widgets::text_row(ui, "Title", "A heading above the picture", title);
        ui.checkbox(&mut self.has_overlays, "Overlays and legend")
            .on_hover_text("Those that are switched on in the window");
        ui.checkbox(&mut options.caption, "Caption")
            .on_hover_text("The agent, its parameters and the figures");
        let mut is_light = options.theme == Theme::Light;
        ui.checkbox(&mut is_light, "Light background")
            .on_hover_text("White, for print");
        options.theme = Theme::light_if(is_light);
    }

    fn time_ui(&mut self, ui: &mut Ui) {
        let help = "The game, or the search at the present tick";
        widgets::row(ui, "Show", help, |ui, _| {
            ui.selectable_value(&mut self.is_of_search, false, "The game")
                .on_hover_text("Any of its ticks");
            ui.add_enabled_ui(self.steps.last > 0, |ui| {
                ui.selectable_value(&mut self.is_of_search, true, "This search")
                    .on_hover_text("Any of its steps")
                    .on_disabled_hover_text("Pause at a tick that has a search, and export again");
            });
        });

        let is_still = self.format.is_still();
        if self.is_of_search {
            self.steps
                .ui(ui, is_still, ["Step", "From step", "To step"]);
        } else {
            self.ticks
                .ui(ui, is_still, ["Tick", "From tick", "To tick"]);
        }
        if !is_still {
            let Options { speed, hold, .. } = &mut self.options;
            let speed = DragValue::new(speed).range(SPEEDS).speed(0.05).suffix("×");
            widgets::number(ui, "Speed", "A multiple of the normal pace", speed);
            let hold = DragValue::new(hold).range(HOLDS).speed(0.05).suffix(" s");
            widgets::number(ui, "Hold", "How long the last frame stays", hold);
            frame_rate_ui(ui, &mut self.options.frame_rate, self.format);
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

    fn camera_ui(&mut self, ui: &mut Ui) {
        widgets::row(ui, "Camera", "What part of the board is shown", |ui, _| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let choices = [
                (self.windows_camera, "As now", "As in the window"),
                (Framing::WHOLE, "Whole", "All of the board"),
                (Framing::CloseUp, "Close-up", "Follows the avatar"),
            ];
            let is_repeat = |index: usize, framing| {
                index == 0 && [Framing::WHOLE, Framing::CloseUp].contains(&framing)
            };
            for (index, (framing, label, help)) in choices.into_iter().enumerate() {
                if !is_repeat(index, framing) {
                    ui.selectable_value(&mut self.options.camera, framing, label)
                        .on_hover_text(help);
                }
            }
        });
    }

    fn size_ui(&mut self, ui: &mut Ui) {
        let options = &mut self.options;
        let help = "Otherwise it is as tall as it needs";
        if let Some(is_slide) =
            widgets::checkbox(ui, options.height.is_some(), "A slide of fixed size", help)
        {
            let (width, height) = Style::USUAL_SIZE;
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

impl<T: egui::emath::Numeric + Default> Span<T> {
    /// From 0 to `last`.
    fn whole(last: T, still: T) -> Self {
        Self {
            from: T::default(),
            to: last,
            still,
            last,
        }
    }

    fn ui(&mut self, ui: &mut Ui, is_still: bool, [still, from, to]: [&str; 3]) {
        let all = T::default()..=self.last;
        if is_still {
            let shown = DragValue::new(&mut self.still).range(all);
            widgets::number(ui, still, "The one to show", shown);
        } else {
            let start = DragValue::new(&mut self.from).range(all);
            widgets::number(ui, from, "The first to show", start);
            let end = DragValue::new(&mut self.to).range(self.from..=self.last);
            widgets::number(ui, to, "The one to end on", end);
        }
    }
}
