//! On the desktop, a file is chosen in a dialog or dropped on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::Ui;
use egui_file_dialog::{DialogState, FileDialog};

use super::commands::{FileCommand, Purpose};
use crate::gui::app::{NoticeCommand, RootUi};
use crate::gui::widgets;

#[derive(Resource, Default)]
pub struct FileChooser {
    asking: Option<(FileDialog, Purpose)>,
    folder: Option<PathBuf>,
}

pub fn show(mut root: ResMut<RootUi>, mut chooser: ResMut<FileChooser>, mut commands: Commands) {
    chooser.ui(root.get(), &mut commands);
}

impl FileChooser {
    #[cfg(test)]
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            asking: None,
            folder: Some(folder.to_owned()),
        }
    }

    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }

    pub fn choose(&mut self, purpose: Purpose, _: &mut Commands) {
        self.ask(purpose, None);
    }

    fn ask(&mut self, purpose: Purpose, file_name: Option<&str>) {
        let mut dialog = FileDialog::new()
            .title(title(&purpose))
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match purpose.saved_as() {
            Some((stem, extension)) => {
                let usual_name = format!("{stem}.{extension}");
                dialog = dialog.default_file_name(file_name.unwrap_or(&usual_name));
                dialog.save_file();
            }
            None if matches!(purpose, Purpose::Report) => dialog.pick_directory(),
            None => dialog.pick_file(),
        }
        self.asking = Some((dialog, purpose));
    }

    fn ui(&mut self, ui: &Ui, commands: &mut Commands) {
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            commands.trigger(NoticeCommand::Clear);
            commands.trigger(FileCommand::Use(file.path().to_owned(), Purpose::Open));
        }
        let Some((mut dialog, purpose)) = self.asking.take() else {
            return;
        };
        // Its text fields are black in every theme, and dark text could not be read in them.
        let theme = ui.ctx().theme();
        ui.ctx().set_theme(egui::Theme::Dark);
        dialog.update(ui.ctx());
        ui.ctx().set_theme(theme);
        // The dialog reacts to Escape without consuming it, so the dialog below would close too.
        widgets::take_escape(ui);
        if let Some(path) = dialog.take_picked() {
            self.pick(path, purpose, commands);
        } else if *dialog.state() == DialogState::Open {
            self.asking = Some((dialog, purpose));
        }
    }

    fn pick(&mut self, mut path: PathBuf, purpose: Purpose, commands: &mut Commands) {
        self.folder = path.parent().map(Path::to_owned);
        if let Some((_, extension)) = purpose.saved_as()
            && !has_extension(&path)
        {
            path.add_extension(extension);
            // The dialog asks before it replaces a file, but has not seen this name yet.
            if path.exists() {
                self.ask(purpose, path.file_name().and_then(|name| name.to_str()));
                return;
            }
        }
        commands.trigger(NoticeCommand::Clear);
        commands.trigger(FileCommand::Use(path, purpose));
    }
}

/// The `5` of `weight-0.5` is not a file extension.
fn has_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
}

fn title(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Open => "Open a level, run, lesson, preset or study",
        Purpose::LoadPreset { .. } => "Load a preset",
        Purpose::SaveRuns(_) => "Save the run",
        Purpose::SaveLesson => "Save the lesson",
        Purpose::SavePreset(_) => "Save the preset",
        Purpose::SaveStudy(_) => "Save the study",
        Purpose::SaveLevel { .. } => "Save the level",
        Purpose::Report => "Choose the report's folder",
        Purpose::Export(..) | Purpose::ExportReplay(_) => "Export",
    }
}
