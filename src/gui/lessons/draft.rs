//! The lesson that the user is making.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::presenting::Lessons;
use crate::gui::app::{Command, Games, Preferences, Purpose, Screen};
use crate::gui::board::Camera;
use crate::gui::files::documents::{gate_for_chosen, saved};
use crate::gui::playback::Playback;
use crate::gui::search::Practice;
use crate::model::Error;
use crate::model::text::shortened;
use crate::share::lesson::{Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<LessonDraft>().add_observer(obey);
}

#[derive(Resource, Default)]
pub struct LessonDraft {
    pub(super) lesson: Lesson,
    /// What its file holds.
    saved: Lesson,
    pub(super) is_open: bool,
    /// Whether the user wants to quit, and has yet to say what becomes of it.
    pub(super) is_asking: bool,
}

/// All that makes up a scene.
#[derive(SystemParam)]
struct Shown<'w, 's> {
    playback: Playback<'w, 's>,
    games: Res<'w, Games>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    preferences: Res<'w, Preferences>,
    lessons: Res<'w, Lessons>,
    practice: Res<'w, Practice>,
}

fn obey(
    command: On<Command>,
    mut draft: ResMut<LessonDraft>,
    shown: Shown,
    mut commands: Commands,
) {
    match &*command {
        Command::OpenLessonDraft => draft.is_open = true,
        Command::AddScene => match shown.scene().and_then(|scene| draft.add(scene)) {
            Ok(()) => draft.is_open = true,
            Err(error) => commands.trigger(Command::Notify(Err(error))),
        },
        Command::OpenLesson(lesson) => {
            // Unsaved scenes stay, and the opened lesson is then only presented.
            if !draft.has_unsaved_work() {
                draft.lesson.clone_from(lesson);
                draft.saved.clone_from(lesson);
            }
            commands.trigger(Command::ShowScene(Arc::new(lesson.clone()), 0));
        }
        Command::CopyScenes => {
            for scene in shown
                .lessons
                .lesson()
                .into_iter()
                .flat_map(|lesson| &lesson.scenes)
            {
                if let Err(error) = draft.add(scene.clone()) {
                    commands.trigger(Command::Notify(Err(error)));
                }
            }
        }
        Command::UseFile(path, Purpose::SaveLesson) => {
            let result = draft.lesson.save(path, &gate_for_chosen(path, []));
            if result.is_ok() {
                draft.saved = draft.lesson.clone();
            }
            commands.trigger(saved(path, result));
        }
        Command::AskAboutLesson if draft.has_unsaved_work() => draft.is_asking = true,
        Command::AskAboutLesson => commands.trigger(Command::Quit),
        _ => {}
    }
}

impl LessonDraft {
    pub fn has_unsaved_work(&self) -> bool {
        self.lesson != self.saved && !self.lesson.scenes.is_empty()
    }

    pub fn unsaved_lesson(&self) -> Option<&Lesson> {
        self.has_unsaved_work().then_some(&self.lesson)
    }

    /// Takes up what [`LessonDraft::unsaved_lesson`] gave in an earlier window.
    pub fn recover(&mut self, lesson: Lesson) {
        self.lesson = lesson;
        self.saved = Lesson::default();
        self.is_open = true;
    }

    fn add(&mut self, scene: Scene) -> Result<(), Error> {
        if self.lesson.scenes.len() == Lesson::MOST_SCENES {
            return Err(Error::new(format!(
                "A lesson has at most {} scenes.",
                Lesson::MOST_SCENES
            )));
        }
        self.lesson.scenes.push(scene);
        Ok(())
    }
}

impl Shown<'_, '_> {
    fn scene(&self) -> Result<Scene, Error> {
        let playback = &self.playback;
        let setup = playback.setup();
        let scene = Scene::of(
            &playback.runs(),
            playback.tick(),
            playback.step_to_share(),
            &self.games,
        );
        let scene = scene
            .map_err(|_| Error::new("This run is too long for a scene. Try an earlier tick."))?;
        let title = format!("{}, {}", setup.game.look.title, setup.level.name);
        Ok(Scene {
            title: shortened(&title, Scene::LONGEST_TITLE),
            panel: self.screen.panel(playback),
            overlays: self.preferences.switches().clone(),
            camera: self.camera.framing(),
            practice: self.practice.topic(),
            ..scene
        })
    }
}
