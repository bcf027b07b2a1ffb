//! The lesson being presented, and its scene's words above the boards.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use egui::{Align2, Label, Panel, RichText, Ui};

use crate::Catalog;
use crate::gui::app::{Command, Games, Opening, RootUi, Screen};
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;
use crate::share::lesson::{Lesson, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lessons>().add_observer(obey);
}

#[derive(Resource, Default)]
pub struct Lessons {
    /// The lesson and the index of its scene. They stay while the class looks at something else.
    open: Option<(Arc<Lesson>, usize)>,
    /// The scene whose words are on show.
    shown: Option<Arc<Scene>>,
}

static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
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

fn obey(
    command: On<Command>,
    mut lessons: ResMut<Lessons>,
    games: Res<Games>,
    mut commands: Commands,
) {
    let (lesson, index) = match (&*command, lessons.open.clone()) {
        (Command::Open(opening), _) => {
            lessons.shown.clone_from(&opening.scene);
            return;
        }
        (Command::PlayLevel(..), _) => {
            lessons.shown = None;
            return;
        }
        (Command::CloseLesson, _) => {
            *lessons = Lessons::default();
            return;
        }
        (Command::ShareLesson, Some((lesson, index))) => {
            commands.trigger(Command::or_notice(
                lesson.link(index).map(Command::ShareLink),
            ));
            return;
        }
        (Command::ShowScene(lesson, index), _) => (lesson.clone(), *index),
        (Command::NextScene, None) => (COURSE[0].clone(), 0),
        (Command::NextScene, Some((lesson, index))) => (lesson, index + 1),
        (Command::PreviousScene, Some((lesson, index))) if index > 0 => (lesson, index - 1),
        (Command::RestoreScene, Some(open)) => open,
        _ => return,
    };
    let Some(scene) = lesson.scenes.get(index) else {
        return;
    };
    commands.trigger(Command::ClearNotice);
    commands.trigger(Command::or_notice(
        Opening::of_scene(scene, &games).map(Command::Prepare),
    ));
    lessons.open = Some((lesson, index));
}

pub fn menu_ui(ui: &mut Ui, commands: &mut Commands) {
    for lesson in COURSE.iter() {
        let help = format!(
            "{} scenes. Page Down goes to the next.",
            lesson.scenes.len()
        );
        if widgets::button(ui, &lesson.title, &help) {
            commands.trigger(Command::ShowScene(lesson.clone(), 0));
        }
    }
    ui.separator();
    if widgets::button(
        ui,
        "Add scene",
        "Put what you see now into a lesson of your own",
    ) {
        commands.trigger(Command::AddScene);
    }
    if widgets::button(
        ui,
        "Your lesson…",
        "Give your scenes words, order them, and save them",
    ) {
        commands.trigger(Command::OpenLessonDraft);
    }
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
                ui.painter().text(
                    ui.max_rect().right_top(),
                    Align2::RIGHT_TOP,
                    place,
                    font,
                    colour,
                );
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
    for (label, help, command) in [
        ("Back", "The scene before (Page Up)", Command::PreviousScene),
        (
            "Next scene",
            "The next scene (Page Down)",
            Command::NextScene,
        ),
        (
            "Restore",
            "Put the scene back as it was (Backspace)",
            Command::RestoreScene,
        ),
        (
            "Present",
            "Full screen, with large text (P; Esc ends it)",
            Command::TogglePresentation,
        ),
        (
            "Link…",
            "Copy a link that opens this lesson at this scene",
            Command::ShareLesson,
        ),
        (
            "Close",
            "Leave the lesson, and keep the game",
            Command::CloseLesson,
        ),
    ] {
        if ui.small_button(label).on_hover_text(help).clicked() {
            commands.trigger(command);
        }
    }
}
