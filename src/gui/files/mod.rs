//! Opening and saving files, through a dialog or by dropping them on the window.

mod commands;
#[cfg(not(target_arch = "wasm32"))]
mod dialog;
mod documents;
mod saving;
#[cfg(target_arch = "wasm32")]
mod transfers;

pub use self::commands::{FileCommand, Purpose};
#[cfg(not(target_arch = "wasm32"))]
pub use self::dialog::{FileChooser, show};
pub use self::documents::plugin;
pub use self::saving::{check_not_a_collection, gate_for_chosen, saved_notice};
#[cfg(target_arch = "wasm32")]
pub use self::transfers::{FileChooser, show};
