//! The dialog in which the user's scenes get their words and their order.

use std::sync::Arc;

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Modal, ScrollArea, TextEdit, Ui};

use super::draft::LessonDraft;
use super::presenting::Lessons;
use crate::gui::app::{Command, Purpose, RootUi};
use crate::gui::files::FileChooser;
use crate::gui::widgets;
use crate::run::MOST_TICKS;
use crate::share::lesson::{Lesson, Scene};

/// What a scene's buttons ask for.
enum Change {
    Show,
    MoveUp,
    MoveDown,
    Remove,
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut draft: ResMut<LessonDraft>,
    lessons: Res<Lessons>,
    chooser: Res<FileChooser>,
    mut commands: Commands,
) {
    let ui = root.get();
    if draft.is_asking {
        draft.is_asking = ask_before_quitting(ui, &mut commands);
    }
    if !draft.is_open || chooser.is_open() {
        return;
    }
    let mut presents = false;
    let is_open = widgets::corner_dialog(ui, "Your lesson", 330.0, |ui| {
        scenes_ui(ui, &mut draft.lesson, &mut commands);
        ui.separator();
        presents = buttons(ui, &draft.lesson, lessons.lesson(), &mut commands);
    });
    draft.is_open = is_open && !presents && !widgets::take_escape(ui);
}

fn scenes_ui(ui: &mut Ui, lesson: &mut Lesson, commands: &mut Commands) {
    widgets::row(ui, "Lesson", "The lesson's title", |ui, label| {
        let field = TextEdit::singleline(&mut lesson.title).char_limit(Scene::LONGEST_TITLE);
        ui.add(field)
            .labelled_by(label)
            .on_hover_text("The lesson's title");
    });
    if lesson.scenes.is_empty() {
        widgets::aside(
            ui,
            "Set the window up as the class should see it, and press Add scene.",
        );
    }
    let mut asked = None;
    let height = ui.ctx().content_rect().height() * 0.5;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            for (index, scene) in lesson.scenes.iter_mut().enumerate() {
                ui.separator();
                if let Some(change) = ui.push_id(index, |ui| scene_ui(ui, index + 1, scene)).inner {
                    asked = Some((index, change));
                }
            }
        });
    let last = lesson.scenes.len().saturating_sub(1);
    match asked {
        Some((index, Change::Show)) => {
            commands.trigger(Command::ShowScene(Arc::new(lesson.clone()), index))
        }
        Some((index, Change::MoveUp)) => lesson.scenes.swap(index, index.saturating_sub(1)),
        Some((index, Change::MoveDown)) => lesson.scenes.swap(index, last.min(index + 1)),
        Some((index, Change::Remove)) => drop(lesson.scenes.remove(index)),
        None => {}
    }
}

fn scene_ui(ui: &mut Ui, number: usize, scene: &mut Scene) -> Option<Change> {
    let title = TextEdit::singleline(&mut scene.title).char_limit(Scene::LONGEST_TITLE);
    field(ui, title, &format!("Title of scene {number}"));
    let text = TextEdit::multiline(&mut scene.text)
        .char_limit(Scene::LONGEST_TEXT)
        .desired_rows(1);
    field(ui, text, &format!("A few words on scene {number}"));
    let mut asked = None;
    ui.horizontal(|ui| {
        for (label, help, change) in [
            ("Show", "Go to this scene", Change::Show),
            ("Up", "Move it earlier", Change::MoveUp),
            ("Down", "Move it later", Change::MoveDown),
            ("Remove", "Take it out of the lesson", Change::Remove),
        ] {
            if ui.small_button(label).on_hover_text(help).clicked() {
                asked = Some(change);
            }
        }
        let mut plays = scene.play_to.is_some();
        if ui
            .checkbox(&mut plays, "Plays")
            .on_hover_text("The game goes on by itself when the scene opens")
            .changed()
        {
            scene.play_to = plays.then_some(MOST_TICKS);
        }
    });
    asked
}

fn field(ui: &mut Ui, field: TextEdit<'_>, label: &str) {
    let field = ui.add(field.hint_text(label).desired_width(f32::INFINITY));
    ui.ctx()
        .accesskit_node_builder(field.id, |node| node.set_label(label));
    field.on_hover_text(label);
}

/// Gives whether the presentation begins.
fn buttons(
    ui: &mut Ui,
    lesson: &Lesson,
    presented: Option<&Lesson>,
    commands: &mut Commands,
) -> bool {
    let has_scenes = !lesson.scenes.is_empty();
    let mut presents = false;
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, "Add scene", "Put what you see now at the end") {
            commands.trigger(Command::AddScene);
        }
        presents = widgets::button_if(
            has_scenes,
            ui,
            "Present it",
            "Begin at the first scene, in full screen",
        );
        if presents {
            commands.trigger(Command::ShowScene(Arc::new(lesson.clone()), 0));
            commands.trigger(Command::Present);
        }
        if widgets::button_if(has_scenes, ui, "Save…", "Keep the lesson as a file") {
            commands.trigger(Command::ChooseFile(Purpose::SaveLesson));
        }
        if widgets::button_if(
            has_scenes,
            ui,
            "Share it…",
            "Copy a link that holds the whole lesson",
        ) {
            commands.trigger(Command::or_notice(lesson.link(0).map(Command::ShareLink)));
        }
        if let Some(other) = presented.filter(|other| other.title != lesson.title)
            && widgets::button(
                ui,
                "Copy the open lesson's scenes",
                &format!("Add all the scenes of \"{}\"", other.title),
            )
        {
            commands.trigger(Command::CopyScenes);
        }
    });
    presents
}

/// Gives whether the question stays.
fn ask_before_quitting(ui: &Ui, commands: &mut Commands) -> bool {
    let mut is_answered = false;
    let modal = Modal::new("unsaved lesson".into()).show(ui.ctx(), |ui| {
        ui.label("Your lesson has changes that are not saved.");
        ui.horizontal(|ui| {
            for (label, help, command) in [
                (
                    "Save it…",
                    "Keep the lesson as a file, and stay",
                    Command::ChooseFile(Purpose::SaveLesson),
                ),
                ("Quit anyway", "Lose the changes", Command::Quit),
                ("Cancel", "Go back to the lesson", Command::OpenLessonDraft),
            ] {
                if widgets::button(ui, label, help) {
                    commands.trigger(command);
                    is_answered = true;
                }
            }
        });
    });
    !is_answered && !modal.should_close()
}
