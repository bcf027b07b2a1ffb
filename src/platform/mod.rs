//! What the system that Mazemind runs on provides: threads, a clock and places to keep things.
//! Code that differs between systems belongs here.

#[cfg(feature = "gui")]
mod menu_bar;
mod storage;
mod threads;

pub use web_time::Instant;

#[cfg(feature = "gui")]
pub use self::menu_bar::release_quit_key;
pub use self::storage::{Scratch, settings_path, write_folder};
pub use self::threads::{spawn, wait_for_threads};
