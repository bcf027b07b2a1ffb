//! A child process that cannot block us or fill our memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::clock::{Limit, Stopwatch};
use super::group::Group;
use crate::model::files::MIB;
use crate::run::{Failure, Verdict};
use crate::search::Progress;

const LONGEST_REPLY: u64 = MIB;
const MOST_LOG_A_MOVE: u64 = MIB;
/// How many bytes of the log's end are kept.
const LOG_TAIL: usize = 2000;
/// How often a wait looks at the clock, the log and the cancel flag.
pub const POLL: Duration = Duration::from_millis(10);
/// How long a program that is ending has to finish writing.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Log {
    tail: VecDeque<u8>,
    bytes_this_move: u64,
    is_echoed: bool,
    has_ended: bool,
}

pub struct Process {
    group: Arc<Mutex<Group>>,
    /// `None` once we have closed its input.
    to_write: Option<Sender<String>>,
    written: Receiver<()>,
    lines: Receiver<Vec<u8>>,
    log: Arc<Mutex<Log>>,
    /// How long the present move has taken, and how long it may take.
    stopwatch: Mutex<Stopwatch>,
    limit: Option<Limit>,
}

impl Process {
    pub fn start(words: &[String]) -> Result<Self, Failure> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let group = Group::start(&mut command).map_err(|error| {
            Failure::new(Verdict::DidNotStart, format!("`{}`: {error}", words[0]))
        })?;
        const PIPED: &str = "all three are piped";
        let input = group.lock().child.stdin.take().expect(PIPED);
        let output = group.lock().child.stdout.take().expect(PIPED);
        let errors = group.lock().child.stderr.take().expect(PIPED);
        let (to_write, written) = write_lines(input);
        Ok(Self {
            group,
            to_write: Some(to_write),
            written,
            lines: read_lines(output),
            log: keep_log(errors),
            stopwatch: Mutex::new(Stopwatch::start()),
            limit: None,
        })
    }

    /// Starts the clock of a move. With no limit the user is debugging, and sees the log.
    pub fn begin_move(&mut self, limit: Option<Limit>) {
        *self.stopwatch.get_mut() = Stopwatch::start();
        self.limit = limit;
        let mut log = self.log.lock();
        log.bytes_this_move = 0;
        log.is_echoed = limit.is_none();
    }

    /// Sends a line without waiting. Gives `false` if the program's input is closed.
    pub fn send(&self, line: String) -> bool {
        self.to_write
            .as_ref()
            .is_some_and(|input| input.send(line + "\n").is_ok())
    }

    /// The program reads what was sent, and then the end of its input.
    pub fn close_input(&mut self) {
        self.to_write = None;
    }

    pub fn is_running(&self) -> bool {
        self.status().is_none()
    }

    /// Sends a line, and waits for the next one that is not blank.
    pub fn exchange(&mut self, line: String, progress: &Progress) -> Result<Vec<u8>, Failure> {
        // A program that closed its input is judged by what it says next, or by how it ends.
        if self.send(line) {
            self.wait(
                &self.written,
                Verdict::NotReading,
                "stopped reading its standard input",
                progress,
            )?;
        }
        loop {
            let what = "did not answer (is its output flushed?)";
            let Some(reply) = self.wait(&self.lines, Verdict::TimedOut, what, progress)? else {
                return Err(self.crash());
            };
            if reply.len() as u64 > LONGEST_REPLY {
                return Err(self.failure(Verdict::BadReply, "a reply is past the limit of 1 MiB"));
            }
            if !reply.trim_ascii().is_empty() {
                return Ok(reply);
            }
        }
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
            let received = channel.recv_timeout(POLL);
            if let Some(Limit { time, param }) = self.limit {
                if self.log.lock().bytes_this_move > MOST_LOG_A_MOVE {
                    return Err(self.failure(
                        Verdict::FloodedLog,
                        "it wrote over 1 MiB to standard error in one move",
                    ));
                }
                if self.stopwatch.lock().read() > time {
                    let verdict = if received.is_ok() {
                        Verdict::TimedOut
                    } else {
                        verdict
                    };
                    let seconds = time.as_secs_f64();
                    let detail =
                        format!("in {seconds} s it {what}; raise `{param}` if it needs longer");
                    return Err(self.failure(verdict, detail));
                }
            }
            match received {
                _ if progress.is_cancelled() => {
                    return Err(Failure::new(Verdict::TimedOut, "it was interrupted"));
                }
                Ok(value) => return Ok(Some(value)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                // A child of its own may be holding the pipes open.
                Err(RecvTimeoutError::Timeout) if self.status().is_some() => {
                    return Ok(channel.recv_timeout(GRACE).ok());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn status(&self) -> Option<std::process::ExitStatus> {
        self.group.lock().child.try_wait().ok().flatten()
    }

    fn crash(&self) -> Failure {
        wait_briefly(|| self.status().is_some());
        let detail = match self.status() {
            Some(status) => format!("it ended with {status}"),
            None => "it closed its standard output".to_owned(),
        };
        self.failure(Verdict::Crashed, detail)
    }

    /// Ends the program, and gives the failure with the end of its log.
    pub fn failure(&self, verdict: Verdict, detail: impl Into<String>) -> Failure {
        self.group.lock().kill();
        wait_briefly(|| self.log.lock().has_ended);
        let tail = String::from_utf8_lossy(self.log.lock().tail.make_contiguous()).into_owned();
        // Control characters could move a terminal's cursor.
        let log = tail
            .replace(|letter: char| letter.is_control() && letter != '\n', " ")
            .trim()
            .to_owned();
        Failure {
            log,
            ..Failure::new(verdict, detail)
        }
    }
}

fn wait_briefly(is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(POLL / 10);
    }
}

fn write_lines(mut input: impl Write + Send + 'static) -> (Sender<String>, Receiver<()>) {
    let (to_write, lines) = mpsc::channel::<String>();
    let (confirm, written) = mpsc::channel();
    thread::spawn(move || {
        for line in lines {
            if input.write_all(line.as_bytes()).is_err() || confirm.send(()).is_err() {
                return;
            }
        }
    });
    (to_write, written)
}

fn read_lines(output: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    // With no room in the channel, a chatty program waits for us and not the other way round.
    let (pass_on, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut output = BufReader::new(output);
        loop {
            let mut line = Vec::new();
            let read = output
                .by_ref()
                .take(LONGEST_REPLY + 1)
                .read_until(b'\n', &mut line);
            if line.ends_with(b"\n") {
                line.pop();
            }
            if !matches!(read, Ok(1..)) || pass_on.send(line).is_err() {
                return;
            }
        }
    });
    lines
}

fn keep_log(mut errors: impl Read + Send + 'static) -> Arc<Mutex<Log>> {
    let log = Arc::new(Mutex::new(Log::default()));
    let shared = log.clone();
    thread::spawn(move || {
        let mut chunk = [0; 8192];
        while let Ok(length @ 1..) = errors.read(&mut chunk) {
            let mut log = shared.lock();
            log.bytes_this_move += length as u64;
            log.tail.extend(&chunk[..length]);
            let excess = log.tail.len().saturating_sub(LOG_TAIL);
            log.tail.drain(..excess);
            if log.is_echoed {
                let _ = io::stderr().write_all(&chunk[..length]);
            }
        }
        shared.lock().has_ended = true;
    });
    log
}
