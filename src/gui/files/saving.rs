//! What a path from the save dialog may replace, and what the user is told afterwards.

use std::path::{Path, PathBuf};

use crate::gui::app::NoticeCommand;
use crate::model::Error;
use crate::model::files::Gate;
use crate::run::GameKind;

/// The gate for a path from the save dialog, which has already asked before replacing a file.
pub fn gate_for_chosen(path: &Path, inputs: impl IntoIterator<Item = PathBuf>) -> Gate {
    if path.exists() {
        Gate::new(inputs, true)
    } else {
        Gate::unforceable(inputs)
    }
}

/// Refuses to save one level over a file that holds several. The save dialog asks about replacing a
/// file, but does not say that the other levels would be lost.
pub fn check_not_a_collection(path: &Path, game: &GameKind) -> Result<(), Error> {
    let parts = game
        .formats
        .read(path)
        .and_then(|level| game.parts(&level, &game.default_rules));
    match parts.map_or(0, |parts| parts.len()) {
        0 | 1 => Ok(()),
        count => Err(Error::new(format!(
            "this file holds {count} levels, which would all be replaced by this one; choose another name"
        )).within(path.display())),
    }
}

pub fn saved_notice(path: &Path) -> NoticeCommand {
    NoticeCommand::Show(Ok(format!("Saved {}", path.display())))
}
