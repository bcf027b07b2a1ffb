//! Opening and saving files, through a dialog or by dropping them on the window.

#[cfg(not(target_arch = "wasm32"))]
mod dialog;
pub mod documents;
#[cfg(target_arch = "wasm32")]
mod transfers;

#[cfg(not(target_arch = "wasm32"))]
pub use self::dialog::{FileChooser, show};
#[cfg(target_arch = "wasm32")]
pub use self::transfers::{FileChooser, show};
