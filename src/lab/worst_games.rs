//! The folder in which a sweep saves each setting's worst game.

use std::path::Path;

use super::table::file_stem;
use super::{Sweep, Tally};
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, MIB, OutputFolder};
use crate::run::{MAX_RUN_FILE, Run, within_limit};

impl Sweep {
    /// Checks that the sweep's worst games may be written into `folder`.
    pub fn worst_folder(&self, folder: &Path, gate: &Gate) -> Result<OutputFolder, Error> {
        let preview = self.plan.preview();
        let names = (0..preview.sides.len()).map(|side| file_name(&preview, side));
        gate.folder(folder, WORST_GAMES, names)
    }

    /// Saves each setting's worst game as a run file in `folder`.
    pub fn save_worst(&self, mut folder: OutputFolder) -> Result<(), Error> {
        let tally = self.tally();
        let kept = self.worst_runs.lock();
        for (place, (side, (worst, _))) in tally.sides.iter().enumerate() {
            let run = match kept.get(side) {
                Some(run) => run.clone(),
                None => worst.replayed(self.plan.start(worst.index)?)?,
            };
            let name = file_name(&tally, place);
            let text = within_limit(run.to_ron() + &last_line(&name), &folder.path().join(&name))?;
            folder.write(&name, text)?;
        }
        folder.finish()
    }
}

const WORST_GAMES: FolderKind = FolderKind {
    file: Run::FILE,
    manifest: None,
    earlier_files: |folder| {
        let mut names = files::names_in(folder);
        names.retain(|name| {
            let path = folder.join(name);
            name.ends_with(".ron")
                && path.is_file()
                && files::head(&path, MAX_RUN_FILE + MIB).ends_with(last_line(name).as_bytes())
        });
        names
    },
};

/// A run holds its own file name, so that a copy under another name is the user's to keep.
fn last_line(name: &str) -> String {
    format!("// A sweep saved this as {name}, and replaces it when it runs again.\n")
}

fn file_name(tally: &Tally, side: usize) -> String {
    format!("{:02}-{}.ron", side + 1, file_stem(&tally.label(side)))
}
