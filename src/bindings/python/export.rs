//! Runs and lessons as files: run files, pictures and videos.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::game::catalog;
use crate::model::Error;
use crate::model::files::Gate;
use crate::run::Run;
use crate::run::programs::inputs_of;
use crate::search::Progress;
use crate::share::export::Request;
use crate::share::lesson::Lesson;

/// Where an export goes, and how it looks.
pub struct Export {
    /// The file, or the folder of a lesson's slides.
    pub path: PathBuf,
    /// The command line's flags, as a JSON object.
    pub options: String,
    /// Whether a file that is no earlier export may be replaced.
    pub force: bool,
}

impl Export {
    fn options<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let options = serde_json::from_str(&self.options).and_then(serde_json::from_value);
        options.map_err(|error| Error::new(format!("an option of the export is wrong: {error}")))
    }
}

/// Writes the run file. `opened` are the files that the run was read from, which are never
/// replaced.
pub fn save(run: &Run, opened: &[PathBuf], path: &Path, force: bool) -> Result<(), Error> {
    let gate = gate(std::slice::from_ref(run), opened, force);
    run.write(&run.output(path, &gate)?)
}

fn gate(runs: &[Run], opened: &[PathBuf], force: bool) -> Gate {
    Gate::new([&inputs_of(runs), opened].concat(), force)
}

/// Writes `runs`, side by side. `opened` is as for [`save`].
pub fn export(
    runs: &[Run],
    opened: &[PathBuf],
    asked: &Export,
    progress: &Progress,
) -> Result<(), Error> {
    let gate = gate(runs, opened, asked.force);
    asked
        .options::<Request>()?
        .write(runs, &asked.path, &gate, progress)
}

/// Writes a bundled lesson or a lesson's file as a film or as slides, and returns the files written.
pub fn export_lesson(
    lesson: &str,
    asked: &Export,
    progress: &Progress,
) -> Result<Vec<PathBuf>, Error> {
    let gate = Gate::new([PathBuf::from(lesson)], asked.force);
    Lesson::find(lesson, catalog())?.export(
        &asked.path,
        &asked.options()?,
        (catalog(), &gate),
        progress,
    )
}
