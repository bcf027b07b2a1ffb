//! The user's settings and copies of unsaved work, as files in the system's usual folder.

use std::path::{Path, PathBuf};

use crate::model::{Error, files};

/// Room for a lesson that has grown too large to be saved.
const LARGEST_FILE: u64 = 64 * files::MIB;

/// Where the settings are kept, if the user has a home folder.
pub fn path() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "mazemind")?;
    Some(folders.config_dir().join("settings.ron"))
}

/// The text, if there is any at `path`.
pub fn read(path: &Path) -> Option<Result<String, Error>> {
    path.exists().then(|| files::read_text(path, LARGEST_FILE))
}

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    path.parent().map_or(Ok(()), files::make_folder)?;
    files::write(path, text)
}

pub fn remove(path: &Path) -> Result<(), Error> {
    std::fs::remove_file(path).map_err(|error| files::cannot("remove", path, error))
}

pub fn set_aside(path: &Path, aside: &Path) -> Result<(), Error> {
    std::fs::rename(path, aside).map_err(|error| files::cannot("set aside", path, error))
}
