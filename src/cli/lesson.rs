//! `mazemind lesson`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Done;
use super::options::Force;
use super::watch::open_window;
use crate::Catalog;
use crate::model::Error;
use crate::search::Progress;
use crate::share::lesson::{Lesson, Start, Style};

/// Present a lesson, or export it as a film or as slides.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind lesson --list
  mazemind lesson a-star
  mazemind lesson tour --export tour.mp4
  mazemind lesson week-3.ron --export slides --light")]
pub struct Arguments {
    /// A bundled lesson or a file [default: the first; for slides, all the bundled ones]
    #[arg(value_name = "NAME|FILE")]
    lesson: Option<String>,
    /// Name the bundled lessons, one a line
    #[arg(long, conflicts_with_all = ["lesson", "export"])]
    list: bool,
    /// Write one film (.mp4, .webm or .gif) with its captions, or else a folder with a PNG of each scene
    #[arg(long, value_name = "FILM|DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self, catalog: Catalog, out: &mut dyn Write) -> Done {
        let find = |name| Lesson::find(name, &catalog);
        let asked = self.lesson.as_deref().map(find).transpose()?;
        if let Some(path) = &self.export {
            for written in self.write(asked, path, &catalog)? {
                writeln!(out, "{}", written.display())?;
            }
        } else if self.list {
            for (name, _) in Lesson::bundled() {
                writeln!(out, "{name}")?;
            }
        } else {
            let lesson = asked.unwrap_or_else(|| Lesson::bundled().swap_remove(0).1);
            open_window(catalog, Some(Start::Lesson(lesson, 0)), true)?;
        }
        Ok(())
    }

    /// Writes the lesson that was asked for, or else each bundled one's slides into a folder of
    /// its own.
    fn write(
        &self,
        asked: Option<Lesson>,
        path: &Path,
        catalog: &Catalog,
    ) -> Result<Vec<PathBuf>, Error> {
        let gate = self.force.gate(self.lesson.iter().map(PathBuf::from));
        if let Some(lesson) = asked {
            let work =
                |progress: &Progress| lesson.export(path, &self.style, (catalog, &gate), progress);
            return super::with_progress(100, "percent", work);
        }
        if Lesson::film_format(path).is_some() {
            return Err(Error::new(
                "a film is of one lesson; name it, as in `mazemind lesson tour --export tour.mp4`",
            ));
        }
        let mut checked = Vec::new();
        for (name, lesson) in Lesson::bundled() {
            checked.push((
                lesson.slides_folder(&path.join(name), &self.style, &gate)?,
                lesson,
            ));
        }
        let mut written = Vec::new();
        for (folder, lesson) in checked {
            let work =
                |progress: &Progress| lesson.write_slides(folder, &self.style, catalog, progress);
            written.extend(super::with_progress(100, "percent", work)?);
        }
        Ok(written)
    }
}
