//! A program's first process, started so that its system can end all that it starts in turn.

#[cfg(not(windows))]
mod posix;
#[cfg(windows)]
mod windows;

#[cfg(not(windows))]
pub use posix::Leader;
#[cfg(windows)]
pub use windows::Leader;
