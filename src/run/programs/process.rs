//! A child process that cannot block us or fill our memory.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::Value as Json;

use super::clock::{Clock, Limit, POLL, Timing, Usage};
use super::group::Group;
use super::input::Input;
use super::launch::Launch;
use super::log::Log;
use super::procfs::OwnThreads;
use super::reply::may_be_search;
use crate::model::files::MIB;
use crate::run::{Failure, Verdict};
use crate::search::Progress;

pub const LONGEST_REPLY: u64 = MIB;
/// A program may send all the events of its search in one line.
pub const LONGEST_SEARCH: u64 = 64 * MIB;
const MOST_LOG_A_MOVE: u64 = MIB;
/// How long a program that is ending is waited for, which on a busy machine may take a while.
const GRACE: Duration = Duration::from_millis(500);
const TOO_LATE: &str = "did not finish its move";

pub struct Process {
    group: Arc<Mutex<Group>>,
    /// `None` once we have closed its input.
    input: Option<Input>,
    written: Receiver<()>,
    lines: Receiver<Vec<u8>>,
    /// The threads that write its input and read its output.
    pipe_threads: OwnThreads,
    log: Log,
    clock: Mutex<Clock>,
    is_marked: bool,
}

impl Process {
    pub fn start(launch: &Launch) -> Result<Self, Failure> {
        let cannot_start = |error| {
            if let Some(terms) = &launch.terms {
                terms.environment.note_start_error(&error);
            }
            let detail = format!("`{}`: {error}", launch.words[0]);
            Failure::new(Verdict::DidNotStart, detail)
        };
        let mut command = launch.command().map_err(cannot_start)?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let group = Group::start(command, launch.terms.clone()).map_err(cannot_start)?;
        let pipes = group.lock().leader.take_pipes();
        let (input, output, errors) = pipes.expect("all three are piped");
        let log = launch.terms.as_ref().map(|terms| terms.log.clone());
        let log = log.unwrap_or_default();
        log.follow(errors);
        let pipe_threads = OwnThreads::default();
        let (input, written) = Input::new(input, &pipe_threads);
        Ok(Self {
            group,
            input: Some(input),
            written,
            lines: read_lines(output, &pipe_threads, launch.terms.is_none()),
            pipe_threads,
            log,
            clock: Mutex::new(Clock::start(None, Timing::Wall)),
            is_marked: launch.terms.is_some(),
        })
    }

    /// Starts the clock of a move. With no limit the user is debugging, and sees the log.
    pub fn begin_move(&mut self, limit: Option<Limit>) {
        let timing = match self.group.lock().usage() {
            Some(usage) => Timing::Cpu(usage.cpu),
            None if self.is_marked => Timing::WallWithSlack,
            None => Timing::Wall,
        };
        *self.clock.get_mut() = Clock::start(limit, timing);
        self.log.begin_move(limit.is_none());
    }

    /// Waits longer for this move, since the program may be writing its search.
    pub fn expect_search(&mut self) {
        self.clock.get_mut().expect_search();
    }

    /// Does not charge the program for writing a `search` message of this many bytes.
    pub fn allow_time_for(&mut self, bytes: usize) {
        self.clock.get_mut().allow_time_for(bytes);
    }

    /// The end of what it has written to standard error since this was last called.
    pub fn take_printed(&self) -> String {
        self.log.take_unread()
    }

    /// Checks the caps and the CPU time of the whole move, so that the verdict does not depend on
    /// when the samples happened to be taken.
    pub fn end_move(&mut self) -> Result<(), Failure> {
        let usage = self.group.lock().enforce_caps();
        let has_exceeded_cap = self.group.lock().excess.is_some();
        if has_exceeded_cap {
            return Err(self.crash());
        }
        let clock = self.clock.get_mut();
        clock.end_grace();
        if let Some(usage) = usage {
            clock.sample(Usage {
                is_busy: true,
                ..usage
            });
        }
        if let Some((limit, overrun)) = clock.limit().zip(clock.overrun()) {
            return Err(self.failure(Verdict::TimedOut, limit.complaint(overrun, TOO_LATE)));
        }
        Ok(())
    }

    /// A program that is waiting for our pipe threads is not idle. They are sampled both before and
    /// after the program, since a message may pass between the samples.
    fn usage(&self) -> Usage {
        let was_carrying = self.pipe_threads.is_any_busy();
        let usage = self.group.lock().usage().unwrap_or_default();
        Usage {
            is_busy: usage.is_busy || was_carrying || self.pipe_threads.is_any_busy(),
            ..usage
        }
    }

    /// Sends a message without waiting. Gives whether it has yet to be written.
    pub fn send(&self, message: &Json) -> bool {
        let line = serde_json::to_string(message).expect("JSON can be written");
        self.input
            .as_ref()
            .is_some_and(|input| input.send(line + "\n"))
    }

    /// The program reads what was sent, and then the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_running(&self) -> bool {
        self.status().is_none()
    }

    /// Sends a message, and waits for the next line that is not blank.
    pub fn exchange(&mut self, message: &Json, progress: &Progress) -> Result<Vec<u8>, Failure> {
        let is_queued = self.send(message);
        let reply = self.next_line(progress)?;
        // An overlong reply is the fault to report, even if the program reads no more.
        if is_queued && (reply.len() as u64 <= LONGEST_REPLY || may_be_search(&reply)) {
            let what = "stopped reading its standard input";
            self.wait(&self.written, Verdict::NotReading, what, progress)?;
        }
        Ok(reply)
    }

    /// Waits for the next line that is not blank. One past its limit is cut there, a byte too long.
    pub fn next_line(&mut self, progress: &Progress) -> Result<Vec<u8>, Failure> {
        let what = "did not answer (is its output flushed?)";
        let line = self.wait(&self.lines, Verdict::TimedOut, what, progress)?;
        line.ok_or_else(|| self.crash())
    }

    /// The next of `channel`, or `None` if it has closed or the program has ended.
    fn wait<T>(
        &self,
        channel: &Receiver<T>,
        verdict: Verdict,
        what: &str,
        progress: &Progress,
    ) -> Result<Option<T>, Failure> {
        loop {
            let mut clock = self.clock.lock();
            let mut received = channel.recv_timeout(clock.time_to_wait());
            clock.read();
            if clock.is_sample_due() {
                let mut usage = self.usage();
                received = received.or_else(|_| channel.recv_timeout(Duration::ZERO));
                usage.is_busy |= received.is_ok();
                clock.sample(usage);
            }
            if let Some(limit) = clock.limit() {
                if self.log.bytes_this_move() > MOST_LOG_A_MOVE {
                    return Err(self.failure(
                        Verdict::FloodedLog,
                        "it wrote over 1 MiB to standard error in one move",
                    ));
                }
                if let Some(overrun) = clock.overrun() {
                    let (verdict, what) = match received {
                        Ok(_) => (Verdict::TimedOut, TOO_LATE),
                        Err(_) => (verdict, what),
                    };
                    return Err(self.failure(verdict, limit.complaint(overrun, what)));
                }
            }
            match received {
                _ if progress.is_cancelled() => {
                    return Err(Failure::new(Verdict::TimedOut, "it was interrupted"));
                }
                Ok(value) => return Ok(Some(value)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) if self.status().is_some() => {
                    // A child of its own may be holding the pipes open.
                    self.group.lock().kill();
                    return Ok(channel.recv_timeout(GRACE).ok());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn status(&self) -> Option<std::process::ExitStatus> {
        self.group.lock().leader.status()
    }

    fn crash(&self) -> Failure {
        let started = Instant::now();
        while self.is_running() && started.elapsed() < GRACE {
            thread::sleep(POLL / 10);
        }
        let excess = self.group.lock().excess.clone();
        let detail = excess.unwrap_or_else(|| match self.status() {
            Some(status) => format!("it ended with {status}"),
            None => "it closed its standard output".to_owned(),
        });
        self.failure(Verdict::Crashed, detail)
    }

    /// Ends the program, and gives the failure with the end of its log.
    pub fn failure(&self, verdict: Verdict, detail: impl Into<String>) -> Failure {
        self.group.lock().kill();
        Failure {
            log: self.log.tail(),
            ..Failure::new(verdict, detail)
        }
    }
}

fn read_lines(
    output: impl Read + Send + 'static,
    threads: &OwnThreads,
    takes_long_searches: bool,
) -> Receiver<Vec<u8>> {
    // A buffer of one line gives backpressure against a program that floods its output. With no
    // buffer, each line would cost another context switch.
    let (pass_on, lines) = mpsc::sync_channel(1);
    threads.spawn(move || {
        let mut output = BufReader::new(output);
        loop {
            let mut line = Vec::new();
            let mut read_up_to = |limit: u64, line: &mut Vec<u8>| {
                let room = limit + 1 - line.len() as u64;
                let read = output.by_ref().take(room).read_until(b'\n', line);
                (read, line.len() as u64 > limit && !line.ends_with(b"\n"))
            };
            let (read, is_cut) = read_up_to(LONGEST_REPLY, &mut line);
            if is_cut && takes_long_searches && may_be_search(&line) {
                let (_, is_cut) = read_up_to(LONGEST_SEARCH, &mut line);
                if is_cut && output.skip_until(b'\n').is_err() {
                    return;
                }
            }
            if line.ends_with(b"\n") {
                line.pop();
            }
            let is_blank = line.len() as u64 <= LONGEST_REPLY && line.trim_ascii().is_empty();
            if !matches!(read, Ok(1..)) || (!is_blank && pass_on.send(line).is_err()) {
                return;
            }
        }
    });
    lines
}
