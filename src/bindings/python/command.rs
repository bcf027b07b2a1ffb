//! The `mazemind` command that the package installs.

use std::ffi::OsString;

use super::game::catalog;

/// Runs the `mazemind` command on `words`, and gives its exit status.
pub fn command_line(words: Vec<OsString>) -> u8 {
    crate::cli::launch_with(catalog().clone(), words)
}
