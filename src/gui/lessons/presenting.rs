//! The lesson being presented, and its scene's words above the boards.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use egui::{Align2, Label, Panel, RichText, Ui};

use crate::Catalog;
use crate::gui::app::{AddHandler, Games, NoticeCommand, RootUi, Screen, ScreenCommand, notices};
use crate::gui::dialogs::ShareCommand;
use crate::gui::playback::{Opening, PreparationCommand, SceneLeft};
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;
use crate::share::lesson::{Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lessons>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(show_scene)
        .add_observer(hide_scene);
}

#[derive(Resource, Default)]
pub struct Lessons {
    /// The lesson and the index of its scene. They are kept while the user opens other games.
    open: Option<(Arc<Lesson>, usize)>,
    /// The scene whose words are on show.
    shown: Option<Arc<Scene>>,
}

pub static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
    Lesson::bundled()
        .into_iter()
        .map(|(_, lesson)| Arc::new(lesson))
        .collect()
});

/// What the window shows when it is given nothing else.
pub fn welcome(catalog: &Catalog) -> Result<Opening, Error> {
    let opening = Opening::of_scene(&Scene::welcome(), catalog)?;
    Ok(Opening {
        is_playing: true,
        loops: true,
        ..opening
    })
}

#[derive(Event)]
pub enum LessonCommand {
    ShowScene(Arc<Lesson>, usize),
    NextScene,
    PreviousScene,
    RestoreScene,
    Share,
    Close,
}

fn handle_command(
    command: On<LessonCommand>,
    mut lessons: ResMut<Lessons>,
    games: Res<Games>,
    mut commands: Commands,
) -> Result<(), Error> {
    use LessonCommand::{Close, NextScene, PreviousScene, RestoreScene, Share, ShowScene};
    let (lesson, index) = match (&*command, lessons.open.clone()) {
        (ShowScene(lesson, index), _) => (lesson.clone(), *index),
        (NextScene, None) => (COURSE[0].clone(), 0),
        (NextScene, Some((lesson, index))) => (lesson, index + 1),
        (PreviousScene | RestoreScene | Share, None) | (PreviousScene, Some((_, 0))) => {
            return Ok(());
        }
        (PreviousScene, Some((lesson, index))) => (lesson, index - 1),
        (RestoreScene, Some(open)) => open,
        (Share, Some((lesson, index))) => {
            commands.trigger(ShareCommand::Lesson(lesson.link(index)?));
            return Ok(());
        }
        (Close, _) => {
            lessons.open = None;
            commands.trigger(SceneLeft);
            return Ok(());
        }
    };
    if let Some(scene) = lesson.scenes.get(index) {
        lessons.open = Some((lesson.clone(), index));
        commands.trigger(NoticeCommand::Clear);
        commands.trigger(PreparationCommand::Start(Opening::of_scene(scene, &games)?));
    }
    Ok(())
}

fn show_scene(opening: On<Opening>, mut lessons: ResMut<Lessons>) {
    lessons.shown.clone_from(&opening.scene);
}

fn hide_scene(_: On<SceneLeft>, mut lessons: ResMut<Lessons>) {
    lessons.shown = None;
}

impl Lessons {
    pub fn scene(&self) -> Option<&Scene> {
        self.shown.as_deref()
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.open.as_ref().map(|(lesson, _)| &**lesson)
    }

    /// Such as "2 / 5".
    pub fn place(&self) -> Option<String> {
        let (lesson, index) = self.open.as_ref()?;
        Some(format!("{} / {}", index + 1, lesson.scenes.len()))
    }
}

pub fn show_words(
    mut root: ResMut<RootUi>,
    lessons: Res<Lessons>,
    screen: Res<Screen>,
    mut commands: Commands,
) {
    let ui = root.get();
    let Some(scene) = lessons.scene() else { return };
    let strip = widgets::strip(ui, Panel::top("scene"));
    strip.show(ui, |ui| {
        if let Some(place) = lessons.place() {
            if screen.is_presenting() {
                let font = egui::FontId::proportional(12.0);
                let colour = theme::colour(ui, Ink::Muted);
                let corner = ui.max_rect().right_top();
                ui.painter()
                    .text(corner, Align2::RIGHT_TOP, place, font, colour);
            } else {
                ui.horizontal_wrapped(|ui| buttons(ui, &place, &mut commands));
            }
        }
        ui.vertical_centered(|ui| {
            if !scene.title.is_empty() {
                ui.add(Label::new(RichText::new(&scene.title).size(24.0).strong()).wrap());
            }
            if !scene.text.is_empty() {
                ui.add(Label::new(theme::inked(ui, &scene.text, Ink::Sky).size(16.0)).wrap());
            }
        });
    });
}

fn buttons(ui: &mut Ui, place: &str, commands: &mut Commands) {
    ui.weak(format!("Scene {place}"));
    let mut button = |label, help| ui.small_button(label).on_hover_text(help).clicked();
    if button("Back", "The scene before (Page Up)") {
        commands.trigger(LessonCommand::PreviousScene);
    }
    if button("Next scene", "The next scene (Page Down)") {
        commands.trigger(LessonCommand::NextScene);
    }
    if button("Restore", "Put the scene back as it was (Backspace)") {
        commands.trigger(LessonCommand::RestoreScene);
    }
    if button("Present", "Full screen, with large text (P; Esc ends it)") {
        commands.trigger(ScreenCommand::TogglePresentation);
    }
    if button("Link…", "Copy a link that opens this lesson at this scene") {
        commands.trigger(LessonCommand::Share);
    }
    if button("Close", "Leave the lesson, and keep the game") {
        commands.trigger(LessonCommand::Close);
    }
}
