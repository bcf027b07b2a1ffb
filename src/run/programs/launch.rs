//! How a program is started, and its limits.

use std::io;
use std::process::Command;
use std::sync::Arc;

use super::executable::command_for;
use super::family::Family;
use super::log::Log;
use crate::model::files::MIB;

#[derive(Clone)]
pub struct Launch {
    pub words: Vec<String>,
    pub terms: Option<Arc<Terms>>,
}

/// The terms of a program that is being marked, for one game. It is timed by its CPU, and it ends
/// with its game, as does all that it has started.
pub struct Terms {
    pub environment: Box<dyn Environment>,
    /// The most simulations that it may ask for in a move.
    pub simulations: Option<u64>,
    /// Where its standard error is kept, which is wanted also after a game that it did not fail.
    pub log: Log,
}

/// Where a program that is being marked runs.
pub trait Environment: Send + Sync {
    /// The command that starts `words` there.
    fn command(&self, words: &[String]) -> io::Result<Command>;

    /// Is told why spawning failed, which may be the machine's fault and not the program's.
    fn note_start_error(&self, error: &io::Error);

    fn caps(&self) -> Option<Caps>;

    /// About how many bytes the program has added to the disk. It is called often.
    fn bytes_written(&self) -> u64;
}

/// The most that a program and its descendants may use together.
#[derive(Clone, Copy)]
pub struct Caps {
    /// Resident memory, in bytes.
    pub memory: u64,
    /// Processes and threads.
    pub threads: u64,
    /// New files, in bytes.
    pub disk: u64,
}

impl Terms {
    pub fn caps(&self) -> Option<Caps> {
        self.environment.caps()
    }

    /// Which cap `family` exceeds, in words.
    pub(super) fn excess(&self, family: &Family) -> Option<String> {
        let caps = self.caps()?;
        let excess = if family.threads() > caps.threads {
            format!(
                "it had more than its {} processes and threads",
                caps.threads
            )
        } else if family.exceeds_memory(caps.memory) {
            format!("it used more than its {} MiB of memory", caps.memory / MIB)
        } else if self.environment.bytes_written() > caps.disk {
            format!("it wrote more than its {} MiB of files", caps.disk / MIB)
        } else {
            return None;
        };
        Some(excess)
    }
}

impl Launch {
    pub fn command(&self) -> io::Result<Command> {
        if let Some(terms) = &self.terms {
            return terms.environment.command(&self.words);
        }
        let mut command = command_for(&self.words[0]);
        command.args(&self.words[1..]);
        Ok(command)
    }

    pub fn simulations(&self) -> Option<u64> {
        self.terms.as_ref()?.simulations
    }
}
