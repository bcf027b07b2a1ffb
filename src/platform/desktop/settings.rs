//! The user's settings, as a file in the system's usual folder.

use std::path::{Path, PathBuf};

use crate::model::{Error, files};

/// Where they are kept, if the user has a home folder.
pub fn path() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "mazemind")?;
    Some(folders.config_dir().join("settings.ron"))
}

/// Their text, if there is any at `path`.
pub fn read(path: &Path) -> Option<Result<String, Error>> {
    path.exists().then(|| files::read_text(path, files::MIB))
}

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    path.parent().map_or(Ok(()), files::make_folder)?;
    files::write(path, text)
}

pub fn set_aside(path: &Path, aside: &Path) -> Result<(), Error> {
    std::fs::rename(path, aside).map_err(|error| files::cannot("set aside", path, error))
}
