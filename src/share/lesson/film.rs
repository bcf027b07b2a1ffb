//! A lesson as one film.

use std::path::{Path, PathBuf};

use super::file::Lesson;
use super::scene::Scene;
use super::style::Style;
use crate::Catalog;
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::search::Progress;
use crate::share::export::{self, Film, Format, SUBTITLES};
use crate::share::link::Destination;

impl Lesson {
    /// Writes a film, with its captions beside it, if `path` has a film's extension. Any other path
    /// is a folder for slides. Returns the files written. `progress` counts the percentage done.
    pub fn export(
        &self,
        path: &Path,
        style: &Style,
        (catalog, gate): (&Catalog, &Gate),
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let Some(format) = Self::film_format(path) else {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if !path.is_dir()
                && ["avi", "m4v", "mkv", "mov", "png", "svg"]
                    .iter()
                    .any(|other| extension == *other)
            {
                let message =
                    "a film's name ends in .mp4, .webm or .gif, and slides go into a folder";
                return Err(Error::new(message).within(path.display()));
            }
            let folder = self.slides_folder(path, style, gate)?;
            return self.write_slides(folder, style, catalog, progress);
        };
        style.options().check()?;
        let out = export::output(path, gate)?;
        let subtitles_out = self.subtitles_output(path, style, gate)?;
        let film = self.film(self.destinations(catalog)?, style, format, progress)?;
        let mut captions = String::new();
        out.write_with(|file| export::encode(film, progress, file).map(|text| captions = text))?;
        let mut written = vec![path.to_owned()];
        if let Some(subtitles_out) = subtitles_out {
            subtitles_out.write(captions)?;
            written.push(subtitles_out.path().to_owned());
        }
        Ok(written)
    }

    /// Where the captions go of the film that is written to `path`, if it has any. Those of an
    /// earlier film are replaced even by none, since players would load them.
    pub fn subtitles_output(
        &self,
        path: &Path,
        style: &Style,
        gate: &Gate,
    ) -> Result<Option<Output>, Error> {
        let beside = path.with_extension("vtt");
        let is_wanted = self.has_captions(style)? || (SUBTITLES.recognises)(&beside);
        gate.optional_file(is_wanted.then_some(&*beside), SUBTITLES)
    }

    pub fn film_format(path: &Path) -> Option<Format> {
        Format::of(path).ok().filter(|format| !format.is_still())
    }

    /// Whether its film has a file of captions.
    pub fn has_captions(&self, style: &Style) -> Result<bool, Error> {
        let has_words = |scene: &Scene| {
            !scene.text.is_empty() || scene.has_captions() || scene.practice.is_some()
        };
        Ok(self.scenes[self.chosen(style)?].iter().any(has_words))
    }

    /// `starts` are its [destinations](Lesson::destinations).
    pub fn film(
        &self,
        starts: Vec<Destination>,
        style: &Style,
        format: Format,
        progress: &Progress,
    ) -> Result<Film, Error> {
        let mut clips = Vec::new();
        for index in self.chosen(style)? {
            let of_scene =
                self.scenes[index].clips(starts[index].clone(), &style.options(), progress);
            clips.extend(of_scene.map_err(|error| self.in_scene(index, &error))?);
        }
        Film::new(clips, format)
    }
}
