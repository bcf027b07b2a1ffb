//! `mazemind lesson`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::Force;
use super::watch::open_window;
use super::{Done, export};
use crate::Catalog;
use crate::scene::Theme;
use crate::search::Progress;
use crate::share::export::Options;
use crate::share::lesson::{Lesson, Start};

/// Present a lesson, or write a picture of each of its scenes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind lesson --list
  mazemind lesson a-star
  mazemind lesson week-3.ron --export slides --light")]
pub struct Arguments {
    /// A bundled lesson or a file [default: the first; with --export, all the bundled ones]
    #[arg(value_name = "NAME|FILE")]
    lesson: Option<String>,
    /// Name the bundled lessons, one a line
    #[arg(long, conflicts_with_all = ["lesson", "export"])]
    list: bool,
    /// Write a PNG of each scene into this folder, with no window
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// The width and the height of the pictures, in pixels
    #[arg(long, value_name = "WxH", value_parser = export::size, default_value = "1920x1080", requires = "export")]
    size: (u32, u32),
    /// Use a white ground for the pictures
    #[arg(long, requires = "export")]
    light: bool,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self, catalog: Catalog, out: &mut dyn Write) -> Done {
        let find = |name| Lesson::find(name, &catalog);
        let asked = self.lesson.as_deref().map(find).transpose()?;
        if let Some(folder) = &self.export {
            self.write_slides(asked, folder, &catalog, out)?;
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

    /// Writes the lesson that was asked for, or else each bundled one into a folder of its own.
    fn write_slides(
        &self,
        asked: Option<Lesson>,
        folder: &Path,
        catalog: &Catalog,
        out: &mut dyn Write,
    ) -> Done {
        let gate = self.force.gate(self.lesson.iter().map(PathBuf::from));
        let mut checked = Vec::new();
        if let Some(lesson) = asked {
            checked.push((lesson.slides_folder(folder, &gate)?, lesson));
        } else {
            for (name, lesson) in Lesson::bundled() {
                checked.push((lesson.slides_folder(&folder.join(name), &gate)?, lesson));
            }
        }
        let (width, height) = self.size;
        let style = Options {
            width,
            height: Some(height),
            theme: Theme::light_if(self.light),
            ..Options::default()
        };
        for (folder, lesson) in checked {
            let work = |progress: &Progress| lesson.write_slides(folder, &style, catalog, progress);
            for path in super::with_progress(lesson.scenes.len() as u64, "scenes", work)? {
                writeln!(out, "{}", path.display())?;
            }
        }
        Ok(())
    }
}
