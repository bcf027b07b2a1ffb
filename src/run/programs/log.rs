//! The end of what a program writes to standard error.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::procfs::OwnThreads;

/// How many bytes of the log's end are kept.
const TAIL: usize = 2000;
/// How long to wait for standard error to close after the program has ended.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Its copies share one log.
#[derive(Clone, Default)]
pub struct Log(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    closed: Condvar,
    reader: OwnThreads,
    /// A temporary folder, whose name would make the logs of two equal games differ.
    folder: Option<PathBuf>,
}

#[derive(Default)]
struct State {
    tail: VecDeque<u8>,
    has_lost_start: bool,
    bytes_this_move: u64,
    /// The bytes written since [`Log::take_unread`].
    unread: usize,
    is_echoed: bool,
    is_open: bool,
}

impl Log {
    /// A log in which paths are given from `folder`, and not from the root.
    pub fn relative_to(folder: &Path) -> Self {
        Self(Arc::new(Shared {
            folder: Some(folder.to_owned()),
            ..Shared::default()
        }))
    }

    /// Reads `errors` to their end, on a thread of its own.
    pub(super) fn follow(&self, mut errors: impl Read + Send + 'static) {
        let shared = self.0.clone();
        shared.state.lock().is_open = true;
        self.0.reader.spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                let mut log = shared.state.lock();
                log.bytes_this_move += length as u64;
                log.unread = log.unread.saturating_add(length);
                log.tail.extend(&chunk[..length]);
                let excess = log.tail.len().saturating_sub(TAIL);
                log.tail.drain(..excess);
                log.has_lost_start |= excess > 0;
                if log.is_echoed {
                    let _ = io::stderr().write_all(&chunk[..length]);
                }
            }
            shared.state.lock().is_open = false;
            shared.closed.notify_all();
        });
    }

    pub(super) fn begin_move(&self, is_echoed: bool) {
        let mut log = self.0.state.lock();
        log.bytes_this_move = 0;
        log.is_echoed = is_echoed;
    }

    pub(super) fn bytes_this_move(&self) -> u64 {
        self.0.state.lock().bytes_this_move
    }

    /// The end of what was written since the last call.
    pub(super) fn take_unread(&self) -> String {
        // Standard error is another pipe than the one that the move came by, and may lag behind it.
        let started = Instant::now();
        while self.0.reader.is_any_busy() && started.elapsed() < LAST_WORDS / 5 {
            thread::sleep(Duration::from_micros(100));
        }
        let mut log = self.0.state.lock();
        let unread = std::mem::take(&mut log.unread);
        let tail = log.tail.make_contiguous();
        let text = String::from_utf8_lossy(&tail[tail.len().saturating_sub(unread)..]);
        let gap = if unread > TAIL { "…" } else { "" };
        format!("{gap}{}", printable(&text).trim_end())
    }

    /// The end of the log of a program that has been ended.
    pub fn tail(&self) -> String {
        let mut log = self.0.state.lock();
        let closed = &self.0.closed;
        closed.wait_while_for(&mut log, |log| log.is_open, LAST_WORDS);
        let mut text = String::from_utf8_lossy(log.tail.make_contiguous()).into_owned();
        // Drops the truncated first line, since a partial path in it would escape redaction.
        if log.has_lost_start
            && let Some((_, whole_lines)) = text.trim_end().split_once('\n')
        {
            text = whole_lines.to_owned();
        }
        let folders = self.0.folder.iter().flat_map(|folder| folder.ancestors());
        for (folder, relative) in folders.zip([".", ".."]) {
            text = text.replace(&*folder.to_string_lossy(), relative);
        }
        printable(&text).trim().to_owned()
    }
}

/// Control characters could move a terminal's cursor.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
