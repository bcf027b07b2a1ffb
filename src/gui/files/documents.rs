//! Reads or writes the file that the user chose, or hands it to the feature that it belongs to.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::FileChooser;
use super::commands::{FileCommand, Purpose};
use super::saving::{gate_for_chosen, saved_notice};
use crate::gui::app::{AddHandler, Games, Screen, Tab, notices};
use crate::gui::dialogs::{ExportCommand, OpenPreview};
use crate::gui::editor::EditorCommand;
use crate::gui::lab::LabCommand;
use crate::gui::lessons::{DraftCommand, LessonCommand};
use crate::gui::playback::{Opening, Playback, PlayerCommand, PreparationCommand, RunCommand};
use crate::lab::Study;
use crate::model::Error;
use crate::run::programs::inputs_of;
use crate::run::{Comparison, Document, Preset};
use crate::share::lesson::{Lesson, Start};

pub fn plugin(app: &mut App) {
    app.init_resource::<FileChooser>()
        .add_handler(handle_command.pipe(notices::show_error));
}

fn handle_command(
    command: On<FileCommand>,
    mut chooser: ResMut<FileChooser>,
    games: Res<Games>,
    playback: Playback,
    screen: Res<Screen>,
    mut commands: Commands,
) -> Result<(), Error> {
    let commands = &mut commands;
    match &*command {
        FileCommand::Choose(purpose) => chooser.choose(purpose.clone(), commands),
        FileCommand::SaveRun => chooser.choose(Purpose::SaveRuns(playback.runs()), commands),
        FileCommand::OpenLink(start) => open_link(start.clone(), commands),
        FileCommand::Use(path, purpose) => match purpose {
            Purpose::Open => open(path, &games, screen.tab(), commands)?,
            &Purpose::LoadPreset { seat } => {
                let preset = Preset::read(path)?;
                commands.trigger(PlayerCommand::ApplyPreset { seat, preset });
            }
            Purpose::SaveRuns(runs) => {
                Comparison::save(runs, path, &gate_for_chosen(path, inputs_of(runs)))?;
                commands.trigger(saved_notice(path));
            }
            Purpose::SavePreset(preset) => {
                let gate = gate_for_chosen(path, inputs_of(&playback.runs()));
                preset.write(&gate.file(path, Preset::FILE)?)?;
                commands.trigger(saved_notice(path));
            }
            Purpose::SaveStudy(study) => {
                study.write(&gate_for_chosen(path, study.inputs()).file(path, Study::FILE)?)?;
                commands.trigger(saved_notice(path));
            }
            Purpose::SaveLevel { .. } => commands.trigger(EditorCommand::SaveAs(path.clone())),
            Purpose::SaveLesson => commands.trigger(DraftCommand::SaveAs(path.clone())),
            Purpose::Report => commands.trigger(LabCommand::WriteReport(path.clone())),
            Purpose::Export(..) | Purpose::ExportReplay(_) => {
                commands.trigger(ExportCommand::WriteTo(path.clone()))
            }
        },
    }
    Ok(())
}

fn open(path: &Path, games: &Games, tab: Tab, commands: &mut Commands) -> Result<(), Error> {
    match Document::read(path, games.games())? {
        Document::Runs(runs) => commands.trigger(Opening::of(runs)),
        Document::Lesson => commands.trigger(DraftCommand::Load(Lesson::read(path, games)?)),
        Document::Preset(preset) => {
            commands.trigger(PlayerCommand::ApplyPreset { seat: 0, preset })
        }
        Document::Study => {
            let study = Study::read(path)?;
            let game = games.game(&study.game);
            game.map_err(|error| error.within(path.display()))?;
            commands.trigger(LabCommand::OpenStudy(Box::new(study)));
        }
        Document::Level(level) => {
            let Some(name) = &level.game else {
                commands.trigger(OpenPreview(level));
                return Ok(());
            };
            let game = games.game(name).map_err(|error| level.locate(error))?;
            if tab == Tab::Editor {
                commands.trigger(EditorCommand::Edit(game, level));
            } else {
                commands.trigger(RunCommand::PlayLevel(game, level));
            }
        }
    }
    Ok(())
}

fn open_link(start: Start, commands: &mut Commands) {
    match start {
        Start::Lesson(lesson, scene) => {
            commands.trigger(LessonCommand::ShowScene(Arc::new(lesson), scene))
        }
        Start::Runs(destination) => {
            let opening = Opening::at(destination);
            // The board shows at once, and moves to its tick when the agents have played that far.
            if opening.tick > 0 {
                commands.trigger(opening.clone());
            }
            commands.trigger(PreparationCommand::Start(opening));
        }
    }
}
