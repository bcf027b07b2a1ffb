//! The Record button. It gives a take a snapshot of every frame, and the draft the take's scenes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::Ui;

use super::draft::LessonDraft;
use crate::gui::app::{AddHandler, Games, NoticeCommand, Preferences, Screen, notices};
use crate::gui::board::Camera;
use crate::gui::playback::{Playback, SPEEDS};
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::model::text::clock;
use crate::scene::Ink;
use crate::share::lesson::{Lesson, Scene, Snapshot, Take};

const TOO_LONG: &str =
    "This run is too long for a lesson, so it cannot be recorded. Save the run, and export that.";

pub fn plugin(app: &mut App) {
    app.init_resource::<Recorder>()
        .add_handler(toggle.pipe(notices::show_error))
        .add_systems(Last, record.pipe(notices::show_error));
}

#[derive(Resource, Default)]
pub struct Recorder {
    take: Option<Take>,
    seconds: f32,
    /// It stops at the end of the frame, once that has been noted.
    is_stopping: bool,
}

#[derive(Event)]
pub struct ToggleRecording;

/// All that is on show.
#[derive(SystemParam)]
pub(super) struct Shown<'w, 's> {
    pub playback: Playback<'w, 's>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    preferences: Res<'w, Preferences>,
}

impl Shown<'_, '_> {
    pub fn snapshot(&self) -> Snapshot {
        let (playback, preferences) = (&self.playback, &self.preferences);
        Snapshot {
            runs: playback.runs(),
            identity: playback.sides().map(|side| side.entity.to_bits()).collect(),
            tick: playback.tick(),
            seeks: playback.seeks,
            step: playback.search_step(),
            is_playing: playback.is_playing() && !playback.is_at_end(),
            speed: SPEEDS[playback.speed()].0,
            framing: self.camera.framing(),
            panel: self.screen.panel(playback),
            overlays: preferences.shown_overlays(),
        }
    }
}

fn toggle(
    _: On<ToggleRecording>,
    mut recorder: ResMut<Recorder>,
    mut draft: ResMut<LessonDraft>,
    shown: Shown,
    games: Res<Games>,
    mut commands: Commands,
) -> Result<(), Error> {
    if recorder.is_recording() {
        recorder.is_stopping = true;
        return Ok(());
    }
    draft.check_room()?;
    let first = Snapshot {
        step: shown.playback.step_to_share(),
        ..shown.snapshot()
    };
    Scene::of(&first.runs, first.tick, first.step, &games).map_err(|_| Error::new(TOO_LONG))?;
    *recorder = Recorder {
        take: Some(Take::new(first)),
        ..default()
    };
    draft.is_open = false;
    if shown.screen.is_presenting() {
        commands.trigger(NoticeCommand::Show(Ok("Recording. V stops it.".to_owned())));
    }
    Ok(())
}

fn record(
    mut recorder: ResMut<Recorder>,
    mut draft: ResMut<LessonDraft>,
    shown: Shown,
    (games, time): (Res<Games>, Res<Time<Real>>),
) -> Result<(), Error> {
    let Recorder {
        take: Some(take),
        seconds,
        ..
    } = &mut *recorder
    else {
        return Ok(());
    };
    // The frame in which the button was pressed may have followed a long rest.
    let passed = if *seconds == 0.0 {
        f32::EPSILON
    } else {
        time.delta_secs()
    };
    *seconds += passed;
    let observed = take.observe(shown.snapshot(), passed, &games);
    let is_full = draft.lesson.scenes.len() + take.scenes().len() + 1 >= Lesson::MOST_SCENES;
    if observed.is_err() || is_full || recorder.is_stopping {
        recorder.stop(&mut draft, &games)?;
    }
    observed.map_err(|_| Error::new(TOO_LONG))?;
    if is_full {
        return Err(Error::new(
            "The recording has stopped, since a lesson can hold no more scenes.",
        ));
    }
    Ok(())
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.take.is_some()
    }

    pub(super) fn stop(&mut self, draft: &mut LessonDraft, games: &Games) -> Result<(), Error> {
        let Some(mut take) = self.take.take() else {
            return Ok(());
        };
        let ended = take.end_scene(games);
        draft.lesson.scenes.extend_from_slice(take.scenes());
        draft.is_open = true;
        ended.map_err(|_| Error::new(TOO_LONG))
    }

    pub fn button_ui(&self, ui: &mut Ui, commands: &mut Commands) {
        let seconds = self.seconds as u32;
        let (text, name, help) = if self.is_recording() {
            ui.request_repaint_after_secs(1.0);
            let text = format!("⏹ {}", clock(seconds));
            (
                text,
                "Stop recording",
                "Stop, and edit the take or make a film of it (V)",
            )
        } else {
            let help = "Record what you do, to trim and caption it and make a film of it (V)";
            ("⏺ Record".to_owned(), "Record", help)
        };
        let ink = if self.is_recording() {
            Ink::Red
        } else {
            Ink::Text
        };
        let button =
            egui::Button::new(theme::inked(ui, text, ink)).min_size(egui::vec2(78.0, 30.0));
        if widgets::named(ui.add(button), name)
            .on_hover_text(help)
            .clicked()
        {
            commands.trigger(ToggleRecording);
        }
    }
}
