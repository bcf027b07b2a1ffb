//! How a program is started, and what it is held to.

use std::path::{PathBuf, is_separator};
use std::process::Command;

use super::log::Log;

#[derive(Clone)]
pub struct Launch {
    pub words: Vec<String>,
    pub terms: Option<Terms>,
    /// Where its standard error is kept, if that is wanted after a game that it did not fail.
    pub log: Option<Log>,
}

/// The terms of a program that is being marked. It is timed by its CPU, and it ends with its game,
/// as does all that it has started.
#[derive(Clone)]
pub struct Terms {
    /// Where it runs. The path is absolute.
    pub folder: PathBuf,
    /// The most simulations that it may ask for in a move.
    pub simulations: Option<u64>,
}

impl Launch {
    pub fn command(&self) -> Command {
        let mut program = PathBuf::from(&self.words[0]);
        // Systems differ on which folder a relative path to a program starts from.
        if let Some(terms) = &self.terms
            && self.words[0].contains(is_separator)
        {
            program = terms.folder.join(program);
        }
        let mut command = Command::new(program);
        command.args(&self.words[1..]);
        if let Some(terms) = &self.terms {
            command.current_dir(&terms.folder);
        }
        command
    }

    pub fn simulations(&self) -> Option<u64> {
        self.terms.as_ref()?.simulations
    }
}
