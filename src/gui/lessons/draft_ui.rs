//! The dialog in which the user edits and orders their scenes.

use std::sync::Arc;

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Align2, CollapsingHeader, Modal, ScrollArea, TextEdit, Ui};

use super::draft::LessonDraft;
use super::draft_commands::DraftCommand;
use super::presenting::{LessonCommand, Lessons};
use super::script_ui;
use crate::gui::app::{Games, Notify, Quit, RootUi, ScreenCommand, Tab};
use crate::gui::dialogs::{ExportCommand, ShareCommand};
use crate::gui::files::{FileChooser, FileCommand, Purpose};
use crate::gui::undo::UndoCommand;
use crate::gui::widgets;
use crate::run::MOST_TICKS;
use crate::share::lesson::{Cue, Lesson, Scene};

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
    games: Res<Games>,
    mut commands: Commands,
) {
    let ui = root.get();
    if draft.is_asking {
        draft.is_asking = ask_before_quitting(ui, &mut commands);
    }
    if !draft.is_open || chooser.is_open() {
        return;
    }
    let draft = &mut *draft;
    let mut is_left = false;
    let is_open = widgets::dialog_at(ui, "Your lesson", 350.0, Align2::RIGHT_TOP, |ui| {
        scenes_ui(ui, &mut draft.lesson, &games, &mut commands);
        ui.separator();
        is_left = buttons(ui, &draft.lesson, lessons.lesson(), &mut commands);
    });
    draft.is_open = is_open && !is_left && !widgets::take_escape(ui);
}

fn scenes_ui(ui: &mut Ui, lesson: &mut Lesson, games: &Games, commands: &mut Commands) {
    let title = TextEdit::singleline(&mut lesson.title).char_limit(Scene::LONGEST_TITLE);
    widgets::text_row(ui, "Lesson", "The lesson's title", title);
    if lesson.scenes.is_empty() {
        widgets::aside(
            ui,
            "Set the window up as the class should see it, and press Add scene. Or press Record, and play.",
        );
    }
    let mut asked = None;
    let last = lesson.scenes.len().saturating_sub(1);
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
                // The take that has just been recorded is the one to edit.
                let is_open = index == last && scene.script.iter().any(Cue::takes_time);
                let header = CollapsingHeader::new("In the film")
                    .id_salt((index, scene.show.first()))
                    .default_open(is_open);
                let shown = header.show_unindented(ui, |ui| script_ui::ui(ui, scene, games));
                shown
                    .header_response
                    .on_hover_text("Its speed, its captions, and what happens in it");
            }
        });
    match asked {
        Some((index, Change::Show)) => {
            commands.trigger(LessonCommand::ShowScene(Arc::new(lesson.clone()), index))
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
        if scene.is_card() || scene.script.iter().any(Cue::takes_time) {
            return;
        }
        let help = "The game goes on by itself when the scene opens";
        if let Some(plays) = widgets::checkbox(ui, scene.play_to.is_some(), "Plays", help) {
            scene.play_to = plays.then_some(MOST_TICKS);
        }
    });
    asked
}

fn field(ui: &mut Ui, field: TextEdit<'_>, label: &str) {
    let field = widgets::named(
        ui.add(field.hint_text(label).desired_width(f32::INFINITY)),
        label,
    );
    field.on_hover_text(label);
}

/// Returns whether the user goes on to something else.
fn buttons(
    ui: &mut Ui,
    lesson: &Lesson,
    presented: Option<&Lesson>,
    commands: &mut Commands,
) -> bool {
    let has_scenes = !lesson.scenes.is_empty();
    let mut is_left = false;
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, "Add scene", "Put what you see now at the end") {
            commands.trigger(DraftCommand::AddScene);
        }
        if widgets::button(
            ui,
            "Add a title card",
            "Put a scene with only words at the end",
        ) {
            commands.trigger(DraftCommand::AddTitleCard);
        }
        if widgets::button(ui, "Undo", "Take back the last change (Ctrl+Z)") {
            // In the other tabs, Undo is not about the lesson.
            commands.trigger(ScreenCommand::Show(Tab::Watch));
            commands.trigger(UndoCommand::Undo);
        }
        ui.end_row();
        let help = "Begin at the first scene, in full screen";
        is_left = widgets::button_if(has_scenes, ui, "Present it", help);
        if is_left {
            commands.trigger(LessonCommand::ShowScene(Arc::new(lesson.clone()), 0));
            commands.trigger(ScreenCommand::Present);
        }
        if widgets::button_if(
            has_scenes,
            ui,
            "Film…",
            "Export the lesson as one video or GIF",
        ) {
            commands.trigger(ExportCommand::OpenForFilm(Arc::new(lesson.clone())));
            is_left = true;
        }
        if widgets::button_if(has_scenes, ui, "Save…", "Keep the lesson as a file") {
            commands.trigger(FileCommand::Choose(Purpose::SaveLesson));
        }
        let help = "Copy a link that holds the whole lesson";
        if widgets::button_if(has_scenes, ui, "Share it…", help) {
            commands.trigger_or_notify(lesson.link(0).map(ShareCommand::Lesson));
        }
        let is_own = |other: &Lesson| {
            other.title == lesson.title
                && other
                    .scenes
                    .iter()
                    .any(|scene| lesson.scenes.contains(scene))
        };
        if let Some(other) = presented.filter(|other| !is_own(other)) {
            let help = format!("Add all the scenes of \"{}\"", other.title);
            if widgets::button(ui, "Copy the open lesson's scenes", &help) {
                commands.trigger(DraftCommand::CopyScenes);
            }
        }
    });
    is_left
}

/// Returns whether the question stays.
fn ask_before_quitting(ui: &Ui, commands: &mut Commands) -> bool {
    let modal = Modal::new("unsaved lesson".into()).show(ui.ctx(), |ui| {
        ui.label("Your lesson has changes that are not saved.");
        ui.horizontal(|ui| {
            if widgets::button(ui, "Save it…", "Keep the lesson as a file, and stay") {
                commands.trigger(FileCommand::Choose(Purpose::SaveLesson));
                ui.close();
            }
            if widgets::button(ui, "Quit anyway", "Lose the changes") {
                commands.trigger(Quit);
                ui.close();
            }
            if widgets::button(ui, "Cancel", "Go back to the lesson") {
                commands.trigger(DraftCommand::Show);
                ui.close();
            }
        });
    });
    !modal.should_close()
}
