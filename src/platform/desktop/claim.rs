//! A mark on a stored copy of unsaved work, which says that its window is still open.

use std::fs::{File, TryLockError};
use std::path::Path;

/// A file lock. It ends when it is dropped, or when the process ends in any way.
pub struct Claim(Option<File>);

impl Claim {
    /// The lock is shared, since on Windows an exclusive one would keep the file from being read.
    /// On a file system without locks, a second window gets a copy of the first one's work.
    pub fn new(path: &Path) -> Self {
        let file = File::open(path).ok();
        Self(file.filter(|file| file.try_lock_shared().is_ok()))
    }

    pub fn exists(path: &Path) -> bool {
        let probe = Self(File::open(path).ok());
        let result = probe.0.as_ref().map(File::try_lock);
        matches!(result, Some(Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Claim {
    /// Closing the file is not enough, since a child process that is being started has it open too.
    fn drop(&mut self) {
        if let Some(file) = &self.0 {
            let _ = file.unlock();
        }
    }
}
