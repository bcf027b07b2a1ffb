//! The end of what a program writes to standard error.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// How many bytes of the log's end are kept.
const TAIL: usize = 2000;
/// How long the last words of a program that has ended are waited for.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Its copies share one log.
#[derive(Clone, Default)]
pub struct Log(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    closed: Condvar,
}

#[derive(Default)]
struct State {
    tail: VecDeque<u8>,
    bytes_this_move: u64,
    is_echoed: bool,
    is_open: bool,
}

impl Log {
    /// Reads `errors` to their end, on a thread of its own.
    pub(super) fn follow(&self, mut errors: impl Read + Send + 'static) {
        let shared = self.0.clone();
        shared.state.lock().is_open = true;
        thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                let mut log = shared.state.lock();
                log.bytes_this_move += length as u64;
                log.tail.extend(&chunk[..length]);
                let excess = log.tail.len().saturating_sub(TAIL);
                log.tail.drain(..excess);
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

    /// The end of the log of a program that has been ended.
    pub fn tail(&self) -> String {
        let mut log = self.0.state.lock();
        let closed = &self.0.closed;
        closed.wait_while_for(&mut log, |log| log.is_open, LAST_WORDS);
        // Control characters could move a terminal's cursor.
        String::from_utf8_lossy(log.tail.make_contiguous())
            .replace(|letter: char| letter.is_control() && letter != '\n', " ")
            .trim()
            .to_owned()
    }
}
