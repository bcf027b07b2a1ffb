//! The lesson being presented, and its scene's words above the boards.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use egui::{Align2, CentralPanel, Label, Panel, RichText, Ui};

use super::script::Script;
use crate::Catalog;
use crate::gui::app::{
    AddHandler, Games, NoticeCommand, Preferences, RootUi, Screen, ScreenCommand, Tab, notices,
};
use crate::gui::dialogs::{ExportCommand, ShareCommand};
use crate::gui::playback::{Opening, PreparationCommand, SceneLeft, TransportCommand};
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;
use crate::share::lesson::{Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lessons>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(show_scene)
        .add_observer(show_card)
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

/// What the window shows when it is given nothing else. Its agent is as the user last set it.
pub fn welcome(catalog: &Catalog, preferences: &Preferences) -> Result<Opening, Error> {
    let mut opening = Opening::of_scene(&Scene::welcome(), catalog)?;
    for run in &mut opening.runs {
        run.seat(
            0,
            preferences.as_last_set(&run.setup().game, run.player_at(0, 0)),
        );
    }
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
    ExportFilm,
    Close,
}

fn handle_command(
    command: On<LessonCommand>,
    mut lessons: ResMut<Lessons>,
    games: Res<Games>,
    mut commands: Commands,
) -> Result<(), Error> {
    use LessonCommand::{
        Close, ExportFilm, NextScene, PreviousScene, RestoreScene, Share, ShowScene,
    };
    let (lesson, index) = match (&*command, lessons.open.clone()) {
        (ShowScene(lesson, index), _) => (lesson.clone(), *index),
        (NextScene, None) => (COURSE[0].clone(), 0),
        (NextScene, Some((lesson, index))) => (lesson, index + 1),
        (PreviousScene | RestoreScene | Share | ExportFilm, None)
        | (PreviousScene, Some((_, 0))) => {
            return Ok(());
        }
        (PreviousScene, Some((lesson, index))) => (lesson, index - 1),
        (RestoreScene, Some(open)) => open,
        (Share, Some((lesson, index))) => {
            commands.trigger(ShareCommand::Lesson(lesson.link(index)?));
            return Ok(());
        }
        (ExportFilm, Some((lesson, _))) => {
            commands.trigger(ExportCommand::OpenForFilm(lesson));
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
        if scene.is_card() {
            commands.trigger(SceneLeft);
            commands.trigger(ScreenCommand::Show(Tab::Watch));
            commands.trigger(TransportCommand::Pause);
            commands.trigger(CardShown(Arc::new(scene.clone())));
        } else {
            commands.trigger(PreparationCommand::Start(Opening::of_scene(scene, &games)?));
        }
    }
    Ok(())
}

fn show_scene(opening: On<Opening>, mut lessons: ResMut<Lessons>) {
    lessons.shown.clone_from(&opening.scene);
}

/// It follows the [`SceneLeft`] of the scene before.
#[derive(Event)]
struct CardShown(Arc<Scene>);

fn show_card(card: On<CardShown>, mut lessons: ResMut<Lessons>) {
    lessons.shown = Some(card.0.clone());
}

/// Whether a title card has the place of the boards.
pub fn shows_card(lessons: Res<Lessons>) -> bool {
    lessons.scene().is_some_and(Scene::is_card)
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
        if !scene.is_card() {
            words(ui, scene, [24.0, 16.0]);
        }
    });
    if scene.is_card() {
        let background = egui::Frame::NONE
            .fill(theme::colour(ui, Ink::Ground))
            .inner_margin(40);
        CentralPanel::default().frame(background).show(ui, |ui| {
            ui.add_space(ui.available_height() * 0.3);
            words(ui, scene, [56.0, 24.0]);
        });
    }
}

fn words(ui: &mut Ui, scene: &Scene, [title_size, text_size]: [f32; 2]) {
    ui.vertical_centered(|ui| {
        if !scene.title.is_empty() {
            ui.add(Label::new(RichText::new(&scene.title).size(title_size).strong()).wrap());
        }
        if !scene.text.is_empty() {
            ui.add(Label::new(theme::inked(ui, &scene.text, Ink::Sky).size(text_size)).wrap());
        }
    });
}

/// The strip has one height for the whole scene, so that no caption moves the boards.
pub fn show_caption(mut root: ResMut<RootUi>, lessons: Res<Lessons>, script: Res<Script>) {
    let ui = root.get();
    if lessons.scene().is_some_and(Scene::has_captions) {
        widgets::strip(ui, Panel::bottom("caption").exact_size(52.0)).show(ui, |ui| {
            let caption = Label::new(RichText::new(&script.caption).size(18.0).strong()).wrap();
            ui.vertical_centered(|ui| ui.add(caption));
        });
    }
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
    if button("Film…", "Export this lesson as one video or GIF") {
        commands.trigger(LessonCommand::ExportFilm);
    }
    if button("Close", "Leave the lesson, and keep the game") {
        commands.trigger(LessonCommand::Close);
    }
}
