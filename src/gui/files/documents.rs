//! Opening and saving files, through the dialog or by dropping them on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::FileChooser;
use crate::gui::app::{Command, Games, Opening, Purpose, Screen, View};
use crate::gui::playback::Playback;
use crate::lab::Study;
use crate::model::Error;
use crate::model::files::Gate;
use crate::run::programs::inputs_of;
use crate::run::{Comparison, Document, Preset};
use crate::share::lesson::Lesson;

pub fn plugin(app: &mut App) {
    app.init_resource::<FileChooser>()
        .add_observer(choose_file)
        .add_observer(use_file);
}

fn choose_file(
    command: On<Command>,
    mut chooser: ResMut<FileChooser>,
    playback: Playback,
    mut commands: Commands,
) {
    match &*command {
        Command::ChooseFile(purpose) => chooser.choose(purpose.clone(), &mut commands),
        Command::SaveRun => {
            commands.trigger(Command::ChooseFile(Purpose::SaveRuns(playback.runs())));
        }
        _ => {}
    }
}

/// The gate for a file that was chosen in the save dialog, which has asked before it gave the name
/// of one that exists.
pub fn gate_for_chosen(path: &Path, inputs: impl IntoIterator<Item = PathBuf>) -> Gate {
    if path.exists() {
        Gate::new(inputs, true)
    } else {
        Gate::unforceable(inputs)
    }
}

/// The notice for a file that was to be written.
pub fn saved(path: &Path, result: Result<(), Error>) -> Command {
    Command::Notify(result.map(|()| format!("Saved {}", path.display())))
}

fn use_file(
    command: On<Command>,
    games: Res<Games>,
    playback: Playback,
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
        Purpose::SaveRuns(ref runs) => {
            let gate = gate_for_chosen(path, inputs_of(runs));
            saved(path, Comparison::save(runs, path, &gate))
        }
        Purpose::SavePreset(ref preset) => {
            let gate = gate_for_chosen(path, inputs_of(&playback.runs()));
            let output = gate.file(path, Preset::FILE);
            saved(path, output.and_then(|output| preset.write(&output)))
        }
        Purpose::SaveStudy(ref study) => {
            let output = gate_for_chosen(path, study.inputs()).file(path, Study::FILE);
            saved(path, output.and_then(|output| study.write(&output)))
        }
        // The editor, the lesson, the lab and the export write their own.
        Purpose::SaveLevel { .. } | Purpose::SaveLesson | Purpose::Report | Purpose::Export(_) => {
            return;
        }
    };
    commands.trigger(next);
}

fn open(path: &Path, games: &Games, playback: &Playback, view: View) -> Result<Command, Error> {
    match Document::read(path, games.games())? {
        Document::Runs(runs) => Ok(Command::Open(Opening::of(runs))),
        Document::Lesson => Lesson::read(path, games).map(Command::OpenLesson),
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
