//! Opening and saving files, through the dialog or by dropping them on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::Ui;
use egui_file_dialog::{DialogState, FileDialog};

use super::command::{Command, Opening, Purpose, View};
use super::games::Games;
use super::playback::Playback;
use super::root_ui::RootUi;
use super::screen::Screen;
use super::widgets;
use crate::lab::Study;
use crate::model::Error;
use crate::run::{Document, Preset};

pub fn plugin(app: &mut App) {
    app.init_resource::<FileChooser>()
        .add_observer(choose_file)
        .add_observer(use_file);
}

#[derive(Resource, Default)]
pub struct FileChooser {
    asking: Option<(FileDialog, Purpose)>,
    folder: Option<PathBuf>,
}

fn choose_file(
    command: On<Command>,
    mut chooser: ResMut<FileChooser>,
    playback: Res<Playback>,
    mut commands: Commands,
) {
    match &*command {
        Command::ChooseFile(purpose) => chooser.ask(purpose.clone(), None),
        Command::SaveRun => {
            let run = Box::new(playback.focused().run.clone());
            commands.trigger(Command::ChooseFile(Purpose::SaveRun(run)));
        }
        _ => {}
    }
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

    fn ask(&mut self, purpose: Purpose, file_name: Option<&str>) {
        let mut dialog = FileDialog::new()
            .title(title(&purpose))
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match saved_as(&purpose) {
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
            commands.trigger(Command::ClearNotice);
            commands.trigger(Command::UseFile(file.path().to_owned(), Purpose::Open));
        }
        let Some((mut dialog, purpose)) = self.asking.take() else {
            return;
        };
        dialog.update(ui.ctx());
        // The dialog acts on the key without taking it.
        widgets::take_escape(ui);
        if let Some(path) = dialog.take_picked() {
            self.pick(path, purpose, commands);
        } else if *dialog.state() == DialogState::Open {
            self.asking = Some((dialog, purpose));
        }
    }

    fn pick(&mut self, mut path: PathBuf, purpose: Purpose, commands: &mut Commands) {
        self.folder = path.parent().map(Path::to_owned);
        if let Some((_, extension)) = saved_as(&purpose)
            && !has_ending(&path)
        {
            path.add_extension(extension);
            // The dialog asks before it replaces a file, but has not seen this name yet.
            if path.exists() {
                self.ask(purpose, path.file_name().and_then(|name| name.to_str()));
                return;
            }
        }
        commands.trigger(Command::ClearNotice);
        commands.trigger(Command::UseFile(path, purpose));
    }
}

/// The 5 of `weight-0.5` is no ending.
fn has_ending(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    ending.starts_with(char::is_alphabetic) && ending.chars().all(char::is_alphanumeric)
}

fn title(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Open => "Open a level, run, preset or study",
        Purpose::LoadPreset { .. } => "Load a preset",
        Purpose::SaveRun(_) => "Save the run",
        Purpose::SavePreset(_) => "Save the preset",
        Purpose::SaveStudy(_) => "Save the study",
        Purpose::SaveLevel { .. } => "Save the level",
        Purpose::Report => "Choose the report's folder",
        Purpose::Export(_) => "Export",
    }
}

/// The stem and ending that are offered, if a file is to be written.
fn saved_as(purpose: &Purpose) -> Option<(&str, &'static str)> {
    match purpose {
        Purpose::Open | Purpose::LoadPreset { .. } | Purpose::Report => None,
        Purpose::SaveRun(_) => Some(("run", "ron")),
        Purpose::SavePreset(_) => Some(("preset", "ron")),
        Purpose::SaveStudy(_) => Some(("study", "ron")),
        Purpose::SaveLevel { name, extension } => Some((name, extension)),
        Purpose::Export(format) => Some(("run", format.extension())),
    }
}

/// The notice for a file that was to be written.
pub fn saved(path: &Path, result: Result<(), Error>) -> Command {
    Command::Notify(result.map(|()| format!("Saved {}", path.display())))
}

fn use_file(
    command: On<Command>,
    games: Res<Games>,
    playback: Res<Playback>,
    screen: Res<Screen>,
    mut commands: Commands,
) {
    let Command::UseFile(path, purpose) = &*command else {
        return;
    };
    let next = match *purpose {
        Purpose::Open => Command::or_notice(open(path, &games, &playback, screen.view())),
        Purpose::LoadPreset { seat } => {
            let preset = Preset::read(path);
            Command::or_notice(preset.map(|preset| Command::ApplyPreset { seat, preset }))
        }
        Purpose::SaveRun(ref run) => saved(path, run.save(path)),
        Purpose::SavePreset(ref preset) => saved(path, preset.save(path)),
        Purpose::SaveStudy(ref study) => saved(path, study.save(path)),
        // The editor, the lab and the export write their own.
        Purpose::SaveLevel { .. } | Purpose::Report | Purpose::Export(_) => return,
    };
    commands.trigger(next);
}

fn open(path: &Path, games: &Games, playback: &Playback, view: View) -> Result<Command, Error> {
    match Document::read(path, games.games())? {
        Document::Run(run) => Ok(Command::Open(Opening::of(vec![*run]))),
        Document::Preset(preset) => Ok(Command::ApplyPreset { seat: 0, preset }),
        Document::Study => {
            let study = Study::read(path)?;
            match games.game(&study.game) {
                Ok(_) => Ok(Command::OpenStudy(Box::new(study))),
                Err(error) => Err(error.within(path.display())),
            }
        }
        Document::Level(level) => {
            let game = match &level.game {
                Some(name) => games.game(name).map_err(|error| level.locate(error))?,
                None => playback.setup().game.clone(),
            };
            if view == View::Editor {
                Ok(Command::Edit(game, level))
            } else {
                Ok(Command::PlayLevel(game, level))
            }
        }
    }
}
