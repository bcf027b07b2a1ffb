//! Linux, macOS and Windows.

#[cfg(feature = "gui")]
mod menu_bar;
pub mod settings;
mod storage;
mod threads;

#[cfg(feature = "gui")]
pub use self::menu_bar::release_quit_key;
pub use self::storage::{Scratch, write_report};
pub use self::threads::{spawn, wait_for_threads};
