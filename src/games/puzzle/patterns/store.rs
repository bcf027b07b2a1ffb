//! Keeping built tables in the user's cache folder. Nothing else in the game touches a file or the
//! terminal.
//!
//! A file holds the tables and then a checksum, which also covers the groups that they were built
//! for.

use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::build;
use super::partition::Partition;
use crate::model::{Error, files};
use crate::search::Progress;

/// The tables for a size, from the cache or built anew. Gives `None` if cancelled.
pub(super) fn tables(partition: Partition, progress: &Progress) -> Option<Vec<u8>> {
    // Those of a small board take a few milliseconds, and unit tests leave the user's cache alone.
    // A browser has no cache folder and no terminal.
    if partition.area <= 10 || cfg!(any(test, target_arch = "wasm32")) {
        return build::tables(partition, |_| !progress.is_cancelled());
    }
    let path = path(partition);
    if let Some(tables) = path.as_deref().and_then(|path| read(path, partition)) {
        return Some(tables);
    }
    let cause = if path.as_deref().is_some_and(Path::exists) {
        ", since the cached ones are damaged"
    } else {
        ""
    };
    tell(&format!(
        "note: building the pattern databases for {} x {}{cause}",
        partition.width,
        partition.height()
    ));
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%").expect("the template is valid");
    let bar = ProgressBar::new(build::placements(partition))
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let tables = build::tables(partition, move |done| {
        bar.set_position(done);
        progress.report(done);
        !progress.is_cancelled()
    })?;
    if let Some(path) = path
        && let Err(error) = write(&path, partition, &tables)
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

fn path(partition: Partition) -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "mazemind")?;
    let mut name = format!("puzzle-{}x{}", partition.width, partition.height());
    if partition.home + 1 < partition.area {
        name += &format!("-blank-{}", partition.home);
    }
    Some(folders.cache_dir().join(format!("{name}.patterns")))
}

fn checksum(partition: Partition, tables: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&partition.groups().join(&0));
    hasher.update(tables);
    hasher.finalize().to_le_bytes()
}

fn read(path: &Path, partition: Partition) -> Option<Vec<u8>> {
    let length = partition.total_length();
    if path.metadata().ok()?.len() != length as u64 + 4 {
        return None;
    }
    let mut tables = std::fs::read(path).ok()?;
    let stored = tables.split_off(length.min(tables.len()));
    (stored == checksum(partition, &tables)).then_some(tables)
}

fn write(path: &Path, partition: Partition, tables: &[u8]) -> Result<(), Error> {
    let cannot = |error| files::cannot("write", path, error);
    if let Some(folder) = path.parent() {
        files::make_folder(folder)?;
    }
    files::write_with(path, |file| {
        file.write_all(tables).map_err(cannot)?;
        file.write_all(&checksum(partition, tables)).map_err(cannot)
    })
}
