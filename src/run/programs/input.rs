//! A program's standard input, which never blocks us, even if the program reads nothing.

use std::io::Write;
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use super::procfs::OwnThreads;

/// Dropping it closes the pipe, once what is queued has been written.
pub struct Input {
    pipe: Arc<Pipe>,
    queue: Sender<String>,
}

struct Pipe {
    end: ChildStdin,
    /// The lines that the thread has yet to write.
    queued: AtomicUsize,
}

impl Input {
    /// The receiver is told of each queued line that has been written.
    pub fn new(end: ChildStdin, threads: &OwnThreads) -> (Self, Receiver<()>) {
        let queued = AtomicUsize::new(0);
        let pipe = Arc::new(Pipe { end, queued });
        let (queue, lines) = mpsc::channel::<String>();
        let (confirm, written) = mpsc::channel();
        let shared = pipe.clone();
        threads.spawn(move || {
            for line in lines {
                if (&shared.end).write_all(line.as_bytes()).is_err() {
                    return;
                }
                shared.queued.fetch_sub(1, Ordering::SeqCst);
                if confirm.send(()).is_err() {
                    return;
                }
            }
        });
        (Self { pipe, queue }, written)
    }

    /// Gives whether the line was queued, and so may not have been written yet. Waking the thread
    /// costs more than writing does, so a line that cannot block is written at once.
    pub fn send(&self, line: String) -> bool {
        let is_next = self.pipe.queued.load(Ordering::SeqCst) == 0;
        if is_next && has_room(&self.pipe.end, line.len()) {
            // A program that closed its input is judged by what it says, or by how it ends.
            let _ = (&self.pipe.end).write_all(line.as_bytes());
            return false;
        }
        self.pipe.queued.fetch_add(1, Ordering::SeqCst);
        self.queue.send(line).is_ok()
    }
}

/// An empty pipe holds a page at least.
#[cfg(target_os = "linux")]
fn has_room(pipe: &ChildStdin, bytes: usize) -> bool {
    const SMALLEST_PAGE: usize = 4096;
    bytes <= SMALLEST_PAGE && rustix::io::ioctl_fionread(pipe) == Ok(0)
}

#[cfg(not(target_os = "linux"))]
fn has_room(_: &ChildStdin, _: usize) -> bool {
    false
}
