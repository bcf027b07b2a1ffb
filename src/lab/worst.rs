//! The folder of each setting's worst game.

use std::path::Path;

use super::Tally;
use super::table::file_stem;
use crate::model::Error;
use crate::model::files::{self, FolderKind, Gate, MIB, OutputFolder};
use crate::run::{Run, within_limit};

const WORST_GAMES: FolderKind = FolderKind {
    file: Run::FILE,
    manifest: None,
    earlier_files: |folder| {
        let mut names = files::names_in(folder);
        names.retain(|name| {
            let path = folder.join(name);
            name.ends_with(".ron")
                && path.is_file()
                && files::head(&path, 65 * MIB).ends_with(last_line(name).as_bytes())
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

/// Checks that the worst games of the sides in `preview` may be written into `folder`.
pub fn worst_folder(folder: &Path, preview: &Tally, gate: &Gate) -> Result<OutputFolder, Error> {
    let names = (0..preview.sides.len()).map(|side| file_name(preview, side));
    gate.folder(folder, WORST_GAMES, names)
}

pub fn write(
    folder: &mut OutputFolder,
    tally: &Tally,
    side: usize,
    run: &Run,
) -> Result<(), Error> {
    let name = file_name(tally, side);
    let text = within_limit(run.to_ron() + &last_line(&name), &folder.path().join(&name))?;
    folder.write(&name, text)
}
