//! A lesson as pictures, one for each scene.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::file::Lesson;
use super::scene::Scene;
use crate::Catalog;
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, OutputFolder};
use crate::run::Run;
use crate::search::Progress;
use crate::search::views::Exercise;
use crate::share::export::{self, Format, Options};

const SLIDES: FolderKind = FolderKind {
    file: Format::Png.kind(),
    manifest: None,
    earlier_files: |folder| {
        let mut names = files::names_in(folder);
        names.retain(|name| {
            let path = folder.join(name);
            path.is_file() && export::has_png_comment(&path, &slide_comment(name))
        });
        names
    },
};

/// A slide holds its own file name, so that a copy under another name is the user's to keep.
fn slide_comment(name: &str) -> String {
    format!("Slide {}", name.as_bytes().escape_ascii())
}

impl Lesson {
    /// Checks that the slides may be written into `folder`.
    pub fn slides_folder(&self, folder: &Path, gate: &Gate) -> Result<OutputFolder, Error> {
        gate.folder(folder, SLIDES, self.slide_names())
    }

    fn slide_names(&self) -> impl Iterator<Item = String> {
        let numbered = (1..).zip(&self.scenes);
        numbered.map(|(number, scene)| format!("{number:02}-{}.png", file_stem(&scene.title)))
    }

    /// Writes a PNG of each scene into `folder`, in the size and the theme of `style`. `progress`
    /// counts the scenes.
    pub fn write_slides(
        &self,
        mut folder: OutputFolder,
        style: &Options,
        catalog: &Catalog,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for (index, (scene, name)) in self.scenes.iter().zip(self.slide_names()).enumerate() {
            let slide = scene.slide(style, catalog, &progress.part());
            let (runs, options) = slide.map_err(|error| self.in_scene(index, &error))?;
            let mut png = export::to_bytes(&runs, Format::Png, &options, &progress.part())
                .map_err(|error| self.in_scene(index, &error))?;
            export::add_png_comment(&mut png, &slide_comment(&name));
            folder.write(&name, png)?;
            paths.push(folder.path().join(name));
            progress.report(paths.len() as u64);
        }
        folder.finish()?;
        Ok(paths)
    }
}

/// The title's first words, without anything that a file's name cannot have.
fn file_stem(title: &str) -> String {
    const LONGEST: usize = 40;
    let lower = title.to_lowercase();
    let words = lower
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    match words.collect_vec().join("-") {
        stem if stem.is_empty() => "scene".to_owned(),
        stem => stem.chars().take(LONGEST).collect(),
    }
}

impl Scene {
    /// The runs and the options that show the scene where it comes to rest.
    pub(super) fn slide(
        &self,
        style: &Options,
        catalog: &Catalog,
        progress: &Progress,
    ) -> Result<(Vec<Run>, Options), Error> {
        let destination = self.destination(catalog)?;
        let first_tick = destination.tick.unwrap_or(0);
        let last_tick = self.play_to.unwrap_or(0).max(first_tick);
        let mut runs = destination.runs;
        for run in &mut runs {
            while run.len() < last_tick && run.advance(progress).is_some() {}
        }
        let tick = last_tick.min(runs.iter().map(Run::len).max().unwrap_or(0));

        let records = runs
            .iter()
            .filter_map(|run| run.clone().search_at(tick, progress))
            .collect_vec();
        let last_step = records.iter().map(|record| record.last_step()).max();
        let step = match self.play_to {
            Some(_) if tick > first_tick => None,
            Some(_) => last_step,
            None => destination
                .step
                .zip(last_step)
                .map(|(step, last)| step.min(last)),
        };
        let options = Options {
            ticks: Some(tick..tick + 1),
            steps: step.map(|step| step..step + 1),
            title: self.title.clone(),
            text: self.text.clone(),
            panel: self.panel,
            overlays: Some(self.overlays.clone()),
            camera: self.camera,
            // The scene's words say who plays, unless there are several to tell apart.
            caption: runs.len() > 1,
            ..style.clone()
        };
        let (Some(topic), Some(record)) = (self.practice, records.first()) else {
            return Ok((runs, options));
        };
        let [question, _] =
            options.sheets(record, &Exercise::find(record, topic, step.unwrap_or(0))?);
        Ok((runs, question))
    }
}
