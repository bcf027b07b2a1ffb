//! A lesson as pictures, one for each scene.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::file::Lesson;
use super::scene::Scene;
use super::style::Style;
use crate::Catalog;
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, OutputFolder};
use crate::run::Run;
use crate::search::Progress;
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
    pub fn slides_folder(
        &self,
        folder: &Path,
        style: &Style,
        gate: &Gate,
    ) -> Result<OutputFolder, Error> {
        gate.folder(
            folder,
            SLIDES,
            self.chosen(style)?.map(|index| self.slide_name(index)),
        )
    }

    fn slide_name(&self, index: usize) -> String {
        format!(
            "{:02}-{}.png",
            index + 1,
            file_stem(&self.scenes[index].title)
        )
    }

    /// Writes a PNG of each scene into `folder`. `progress` counts the percentage done.
    pub fn write_slides(
        &self,
        mut folder: OutputFolder,
        style: &Style,
        catalog: &Catalog,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        let chosen = self.chosen(style)?;
        for index in chosen.clone() {
            let slide = self.scenes[index].slide(&style.options(), catalog, &progress.part());
            let png = slide.and_then(|(runs, options)| {
                export::to_bytes(&runs, Format::Png, &options, &progress.part())
            });
            let mut png = png.map_err(|error| self.in_scene(index, &error))?;
            let name = self.slide_name(index);
            export::add_png_comment(&mut png, &slide_comment(&name));
            folder.write(&name, png)?;
            paths.push(folder.path().join(name));
            progress.report((100 * paths.len() / chosen.len()) as u64);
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
    pub fn slide(
        &self,
        style: &Options,
        catalog: &Catalog,
        progress: &Progress,
    ) -> Result<(Vec<Run>, Options), Error> {
        let mut clips = self.clips(self.destination(catalog)?, style, progress)?;
        // With practice, the last clip is the solution.
        let shown = clips.len().saturating_sub(2);
        let last = clips[shown].shots.pop().expect("a clip has a shot");
        let ticks = Some(last.ticks.end..last.ticks.end + 1);
        Ok((
            last.runs,
            Options {
                ticks,
                ..last.options
            },
        ))
    }
}
