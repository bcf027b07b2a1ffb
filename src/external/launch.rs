//! How a program is started, and what it is held to.

use std::io;
use std::process::Command;
use std::sync::Arc;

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

    fn caps(&self) -> Option<Caps>;
}

/// The most that a program and its descendants may use together.
#[derive(Clone, Copy)]
pub struct Caps {
    /// Resident memory, in bytes.
    pub memory: u64,
    /// Processes and threads.
    pub threads: u64,
}

impl Caps {
    /// Which cap `family` exceeds, in words.
    pub(super) fn excess(self, family: &Family) -> Option<String> {
        if family.threads() > self.threads {
            let most = self.threads;
            Some(format!("it had more than its {most} processes and threads"))
        } else if family.exceeds_memory(self.memory) {
            let most = self.memory / MIB;
            Some(format!("it used more than its {most} MiB of memory"))
        } else {
            None
        }
    }
}

impl Terms {
    pub fn caps(&self) -> Option<Caps> {
        self.environment.caps()
    }
}

impl Launch {
    pub fn command(&self) -> io::Result<Command> {
        if let Some(terms) = &self.terms {
            return terms.environment.command(&self.words);
        }
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        Ok(command)
    }

    pub fn simulations(&self) -> Option<u64> {
        self.terms.as_ref()?.simulations
    }
}
