//! Keeping built tables in the user's cache folder. Nothing else in the game touches a file or the
//! terminal.
//!
//! A file holds the tables and then a checksum, which also covers the groups that they were built
//! for.

use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::build;
use super::partition::{groups, table_length};
use crate::model::{Error, files};
use crate::search::Progress;

/// The tables for a size, from the cache or built anew. Gives `None` if cancelled.
pub(super) fn tables(side: usize, progress: &Progress) -> Option<Vec<u8>> {
    // Those of 3 x 3 take a millisecond, and unit tests leave the user's cache alone. A browser
    // has no cache folder and no terminal.
    if side == 3 || cfg!(any(test, target_arch = "wasm32")) {
        return build::tables(side, |_| !progress.is_cancelled());
    }
    let path = path(side);
    if let Some(tables) = path.as_deref().and_then(|path| read(path, side)) {
        return Some(tables);
    }
    let cause = if path.as_deref().is_some_and(Path::exists) {
        ", since the cached ones are damaged"
    } else {
        ""
    };
    tell(&format!(
        "note: building the pattern databases for {side} x {side}{cause}"
    ));
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%").expect("the template is valid");
    let bar = ProgressBar::new(build::placements(side))
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let tables = build::tables(side, move |done| {
        bar.set_position(done);
        progress.report(done);
        !progress.is_cancelled()
    })?;
    if let Some(path) = path
        && let Err(error) = write(&path, side, &tables)
    {
        tell(&format!(
            "warning: {error}; the pattern databases will be built again next time"
        ));
    }
    Some(tables)
}

/// Standard error may be closed.
fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

fn path(side: usize) -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "mazemind")?;
    Some(
        folders
            .cache_dir()
            .join(format!("puzzle-{side}x{side}.patterns")),
    )
}

fn checksum(side: usize, tables: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&groups(side).join(&0));
    hasher.update(tables);
    hasher.finalize().to_le_bytes()
}

fn read(path: &Path, side: usize) -> Option<Vec<u8>> {
    let length: usize = groups(side)
        .iter()
        .map(|group| table_length(side, group))
        .sum();
    if path.metadata().ok()?.len() != length as u64 + 4 {
        return None;
    }
    let mut tables = std::fs::read(path).ok()?;
    let stored = tables.split_off(length.min(tables.len()));
    (stored == checksum(side, &tables)).then_some(tables)
}

fn write(path: &Path, side: usize, tables: &[u8]) -> Result<(), Error> {
    let cannot = |error| files::cannot("write", path, error);
    if let Some(folder) = path.parent() {
        files::make_folder(folder)?;
    }
    files::write_with(path, |file| {
        file.write_all(tables).map_err(cannot)?;
        file.write_all(&checksum(side, tables)).map_err(cannot)
    })
}
