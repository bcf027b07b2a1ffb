//! Opening and saving files, through the dialog or by dropping them on the window.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_file_dialog::{DialogState, FileDialog};

use super::{Studio, View, editor};
use crate::export::Format;
use crate::lab::Study;
use crate::model::Error;
use crate::run::{Document, Preset, Run};

pub enum Purpose {
    Open,
    SaveRun(Run),
    SavePreset(Preset),
    LoadPreset {
        seat: usize,
    },
    SaveStudy(Study),
    Report,
    Export(Format),
    SaveLevel {
        name: String,
        extension: &'static str,
    },
}

#[derive(Default)]
pub struct FilePicker {
    asking: Option<(FileDialog, Purpose)>,
    folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn ask(&mut self, purpose: Purpose) {
        let (title, saved_as) = match &purpose {
            Purpose::Open => ("Open a level, run, preset or study", None),
            Purpose::LoadPreset { .. } => ("Load a preset", None),
            Purpose::SaveRun(_) => ("Save the run", Some(("run", "ron"))),
            Purpose::SavePreset(_) => ("Save the preset", Some(("preset", "ron"))),
            Purpose::SaveStudy(_) => ("Save the study", Some(("study", "ron"))),
            Purpose::Report => ("Choose the report's folder", None),
            Purpose::Export(format) => ("Export", Some(("run", format.extension()))),
            Purpose::SaveLevel { name, extension } => {
                ("Save the level", Some((name.as_str(), *extension)))
            }
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match saved_as {
            Some((name, extension)) => {
                dialog = dialog.default_file_name(&format!("{name}.{extension}"));
                dialog.save_file();
            }
            None if matches!(purpose, Purpose::Report) => dialog.pick_directory(),
            None => dialog.pick_file(),
        }
        self.asking = Some((dialog, purpose));
    }

    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }
}

pub fn show(studio: &mut Studio, ui: &Ui) {
    for file in ui.input(|input| input.raw.dropped_files.clone()) {
        studio.use_file(file.path(), Purpose::Open);
    }
    let Some((mut dialog, purpose)) = studio.file_picker.asking.take() else {
        return;
    };
    dialog.update(ui.ctx());
    if let Some(path) = dialog.take_picked() {
        studio.file_picker.folder = path.parent().map(Path::to_owned);
        studio.use_file(&path, purpose);
    } else if *dialog.state() == DialogState::Open {
        studio.file_picker.asking = Some((dialog, purpose));
    }
}

impl Studio {
    pub(super) fn use_file(&mut self, path: &Path, purpose: Purpose) {
        let saved =
            |result: Result<(), Error>| Some(result.map(|()| format!("Saved {}", path.display())));
        self.notice = None;
        let notice = match purpose {
            Purpose::Open => self.open(path).err().map(Err),
            Purpose::LoadPreset { seat } => Preset::read(path)
                .and_then(|preset| self.apply(&preset, seat))
                .err()
                .map(Err),
            Purpose::SaveRun(run) => saved(run.save(path)),
            Purpose::SavePreset(preset) => saved(preset.save(path)),
            Purpose::SaveLevel { .. } => saved(editor::save(self, path)),
            Purpose::SaveStudy(study) => saved(study.save(path)),
            Purpose::Report => {
                self.lab.write_report(path);
                None
            }
            Purpose::Export(_) => {
                self.exporting.start(path);
                None
            }
        };
        self.notice = notice.or(self.notice.take());
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        match Document::read(path, self.catalog.games())? {
            Document::Run(run) => {
                self.session.open(vec![*run]);
                self.view = View::Play;
            }
            Document::Study => {
                let study = Study::read(path)?;
                self.catalog
                    .game(&study.game)
                    .map_err(|error| error.within(path.display()))?;
                self.lab.fill_in(study);
                self.view = View::Lab;
            }
            Document::Preset(preset) => self.apply(&preset, 0)?,
            Document::Level(level) => {
                let named = level
                    .game
                    .as_deref()
                    .map(|name| self.catalog.game(name).map_err(|error| level.locate(error)));
                let game = named
                    .transpose()?
                    .unwrap_or_else(|| self.session.setup().game.clone());
                if self.view == View::Editor {
                    editor::guard(self, editor::Intent::Edit(game, level));
                } else {
                    self.play_level(&game, level);
                }
            }
        }
        Ok(())
    }

    fn apply(&mut self, preset: &Preset, seat: usize) -> Result<(), Error> {
        let players = self.lane().players();
        let seat = seat.min(players.len() - 1);
        self.seat(
            seat,
            preset.player(&self.session.setup().game, &players[seat])?,
        );
        Ok(())
    }
}
