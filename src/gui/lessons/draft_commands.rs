//! What can be asked of the lesson that the user is making.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::draft::LessonDraft;
use super::presenting::{LessonCommand, Lessons};
use super::recording::{Recorder, Shown};
use crate::gui::app::{AddHandler, Games, Quit, notices};
use crate::gui::files::{gate_for_chosen, saved_notice};
use crate::gui::search::Practice;
use crate::model::Error;
use crate::model::text::shortened;
use crate::search::views::Exercise;
use crate::share::lesson::{Cue, Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<LessonDraft>()
        .add_handler(handle_command.pipe(notices::show_error));
}

/// All that makes up a scene.
#[derive(SystemParam)]
struct SceneSource<'w, 's> {
    shown: Shown<'w, 's>,
    games: Res<'w, Games>,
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
    AddTitleCard,
    /// Adds the scenes of the lesson being presented to the user's own.
    CopyScenes,
    SaveAs(PathBuf),
    /// The last step of quitting: asks about an unsaved lesson.
    AskToQuit,
}

fn handle_command(
    command: On<DraftCommand>,
    mut draft: ResMut<LessonDraft>,
    mut recorder: ResMut<Recorder>,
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
        DraftCommand::AddTitleCard => {
            let title = draft.lesson.title.clone();
            draft.add(Scene {
                title,
                ..Scene::default()
            })?;
        }
        DraftCommand::CopyScenes => {
            let lesson = shown.lessons.lesson();
            for scene in lesson.into_iter().flat_map(|lesson| &lesson.scenes) {
                draft.add(scene.clone())?;
            }
        }
        DraftCommand::SaveAs(path) => {
            // A file that would be refused when it is opened is no use.
            draft.lesson.destinations(&shown.games)?;
            draft.lesson.save(path, &gate_for_chosen(path, []))?;
            draft.saved = draft.lesson.clone();
            commands.trigger(saved_notice(path));
        }
        DraftCommand::AskToQuit => {
            recorder.stop(&mut draft, &shown.games)?;
            draft.is_asking = draft.has_unsaved_work();
            if !draft.is_asking {
                commands.trigger(Quit);
            }
        }
    }
    Ok(())
}

impl SceneSource<'_, '_> {
    fn scene(&self) -> Result<Scene, Error> {
        let (playback, seen) = (&self.shown.playback, self.shown.snapshot());
        let setup = playback.setup();
        // An answered question shows its solution, which is a later step.
        let step = self
            .practice
            .asked()
            .map(Exercise::step)
            .or(playback.step_to_share());
        let tick = playback.tick();
        let hiding = seen.overlays.is_none().then_some(Cue::Overlays(None));
        let scene = Scene::of(&playback.runs(), tick, step, &self.games)
            .map_err(|_| Error::new("This run is too long for a scene. Try an earlier tick."))?;
        let title = format!("{}, {}", setup.game.look.title, setup.level.name);
        Ok(Scene {
            title: shortened(&title, Scene::LONGEST_TITLE),
            panel: seen.panel,
            overlays: seen.overlays.unwrap_or_default(),
            script: Cue::of_framing(seen.framing)
                .into_iter()
                .chain(hiding)
                .collect(),
            practice: self.practice.asked().map(Exercise::topic),
            ..scene
        })
    }
}
