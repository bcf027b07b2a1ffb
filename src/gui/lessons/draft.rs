//! The lesson that the user is making.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::presenting::{LessonCommand, Lessons};
use crate::gui::app::{AddHandler, Games, Preferences, Quit, Screen, notices};
use crate::gui::board::Camera;
use crate::gui::files::{gate_for_chosen, saved_notice};
use crate::gui::playback::Playback;
use crate::gui::search::Practice;
use crate::model::Error;
use crate::model::text::shortened;
use crate::share::lesson::{Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<LessonDraft>()
        .add_handler(handle_command.pipe(notices::show_error));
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
struct SceneSource<'w, 's> {
    playback: Playback<'w, 's>,
    games: Res<'w, Games>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    preferences: Res<'w, Preferences>,
    lessons: Res<'w, Lessons>,
    practice: Res<'w, Practice>,
}

#[derive(Event)]
pub enum DraftCommand {
    /// Opens the dialog.
    Show,
    /// Presents a lesson that came from a file, and offers it for editing.
    Load(Lesson),
    AddScene,
    /// Adds the scenes of the lesson being presented to the user's own.
    CopyScenes,
    SaveAs(PathBuf),
    /// The last step of quitting: asks about an unsaved lesson.
    AskToQuit,
}

fn handle_command(
    command: On<DraftCommand>,
    mut draft: ResMut<LessonDraft>,
    shown: SceneSource,
    mut commands: Commands,
) -> Result<(), Error> {
    match &*command {
        DraftCommand::Show => draft.is_open = true,
        DraftCommand::Load(lesson) => {
            // Unsaved scenes stay, and the opened lesson is then only presented.
            if !draft.has_unsaved_work() {
                draft.lesson.clone_from(lesson);
                draft.saved.clone_from(lesson);
            }
            commands.trigger(LessonCommand::ShowScene(Arc::new(lesson.clone()), 0));
        }
        DraftCommand::AddScene => {
            draft.add(shown.scene()?)?;
            draft.is_open = true;
        }
        DraftCommand::CopyScenes => {
            let lesson = shown.lessons.lesson();
            for scene in lesson.into_iter().flat_map(|lesson| &lesson.scenes) {
                draft.add(scene.clone())?;
            }
        }
        DraftCommand::SaveAs(path) => {
            draft.lesson.save(path, &gate_for_chosen(path, []))?;
            draft.saved = draft.lesson.clone();
            commands.trigger(saved_notice(path));
        }
        DraftCommand::AskToQuit if draft.has_unsaved_work() => draft.is_asking = true,
        DraftCommand::AskToQuit => commands.trigger(Quit),
    }
    Ok(())
}

impl LessonDraft {
    pub fn has_unsaved_work(&self) -> bool {
        self.lesson != self.saved && !self.lesson.scenes.is_empty()
    }

    pub fn unsaved_lesson(&self) -> Option<&Lesson> {
        self.has_unsaved_work().then_some(&self.lesson)
    }

    /// Restores what [`LessonDraft::unsaved_lesson`] returned before a crash.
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

impl SceneSource<'_, '_> {
    fn scene(&self) -> Result<Scene, Error> {
        let playback = &self.playback;
        let setup = playback.setup();
        let (tick, step) = (playback.tick(), playback.step_to_share());
        let scene = Scene::of(&playback.runs(), tick, step, &self.games)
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
