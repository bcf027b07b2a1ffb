//! Reading users' files with a size limit, and writing them through the [`Gate`].

mod access;
mod archive;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod folder;
mod gate;
mod manifest;
mod target;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod transfers;

pub use self::access::{
    MIB, head, make_folder, read_text, read_text_from, read_utf8_or_latin1, write, write_with,
};
pub use self::archive::zipped;
pub use self::folder::{FolderKind, OutputFolder, names_in};
pub use self::gate::{Gate, Kind, Output};
pub use self::manifest::{HIDDEN_FOLDER, checksum, is_inside};
pub use self::target::is_same_file;
pub(crate) use super::error::cannot;
