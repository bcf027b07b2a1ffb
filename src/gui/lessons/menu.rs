//! The Lessons menu.

use bevy::prelude::Commands;
use egui::Ui;

use super::draft_commands::DraftCommand;
use super::presenting::{COURSE, LessonCommand};
use super::recording::ToggleRecording;
use crate::gui::widgets;

pub fn menu_ui(ui: &mut Ui, commands: &mut Commands) {
    for lesson in COURSE.iter() {
        let help = format!(
            "{} scenes. Page Down goes to the next.",
            lesson.scenes.len()
        );
        if widgets::button(ui, &lesson.title, &help) {
            commands.trigger(LessonCommand::ShowScene(lesson.clone(), 0));
        }
    }
    ui.separator();
    let help = "Put what you see now into a lesson of your own";
    if widgets::button(ui, "Add scene", help) {
        commands.trigger(DraftCommand::AddScene);
    }
    if widgets::button(
        ui,
        "Record, or stop",
        "Add what you do next to a lesson of your own (V)",
    ) {
        commands.trigger(ToggleRecording);
    }
    let help = "Edit your scenes and takes, and save them or make a film";
    if widgets::button(ui, "Your lesson…", help) {
        commands.trigger(DraftCommand::Show);
    }
}
