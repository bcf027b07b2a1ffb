//! Linux, macOS and Windows.

#[cfg(feature = "gui")]
mod claim;
#[cfg(feature = "gui")]
mod menu_bar;
pub mod settings;
mod storage;
mod threads;

#[cfg(feature = "gui")]
pub use self::claim::Claim;
#[cfg(feature = "gui")]
pub use self::menu_bar::release_quit_key;
pub use self::storage::{Scratch, write_report};
pub use self::threads::{spawn, wait_for_threads};

/// Whether a video with this file extension is worth offering. A missing ffmpeg is reported later,
/// with its remedy.
#[cfg(feature = "gui")]
pub fn can_encode(_extension: &str) -> bool {
    true
}
