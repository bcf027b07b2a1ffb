//! Asking the user which file is meant. The answer is a `Command::UseFile`.

#[cfg(not(target_arch = "wasm32"))]
mod dialog;
#[cfg(target_arch = "wasm32")]
mod transfers;

#[cfg(not(target_arch = "wasm32"))]
pub use self::dialog::{FileChooser, show};
#[cfg(target_arch = "wasm32")]
pub use self::transfers::{FileChooser, show};
