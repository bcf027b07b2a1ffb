//! Opening and saving files, through a dialog or by dropping them on the window.

mod commands;
#[cfg(not(target_arch = "wasm32"))]
mod dialog;
mod documents;
#[cfg(target_arch = "wasm32")]
mod transfers;

pub use self::commands::{
    FileCommand, Purpose, check_not_a_collection, gate_for_chosen, saved_notice,
};
#[cfg(not(target_arch = "wasm32"))]
pub use self::dialog::{FileChooser, show};
pub use self::documents::plugin;
#[cfg(target_arch = "wasm32")]
pub use self::transfers::{FileChooser, show};
