//! The marker's command, which starts each entry, and the programs and files that it names.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::disk::real_path;
use crate::model::Error;
use crate::model::files::is_inside;
use crate::run::programs::{find_executable, split};

pub struct EntryCommand {
    /// As it was typed.
    pub text: String,
    pub words: Vec<String>,
}

/// The words of the value of the option `flag`.
pub fn words_of(flag: &str, command: &str) -> Result<Vec<String>, Error> {
    split(command)
        .ok_or_else(|| Error::new(format!("`{flag}` needs a command, with its quotes closed")))
}

impl EntryCommand {
    /// An entry runs in a copy of its folder, so a path that leads out of that folder, such as
    /// `../../venv/bin/python`, is made absolute.
    pub fn new(text: &str, submissions: &Path) -> Result<Self, Error> {
        let mut words = words_of("--command", text)?;
        for word in &mut words {
            let Ok(mut rest) = Path::new(word).strip_prefix("..") else {
                continue;
            };
            let mut folder = real_path(submissions);
            while let Ok(further) = rest.strip_prefix("..") {
                folder.pop();
                rest = further;
            }
            *word = folder.join(rest).to_string_lossy().into_owned();
        }
        Ok(Self {
            text: text.to_owned(),
            words,
        })
    }

    /// Whether its first word is a path, or a program on the marker's `PATH`.
    pub fn has_program(&self) -> bool {
        find_program(&self.words[0]).is_some() || self.words[0].contains(std::path::is_separator)
    }

    /// All that may be the name of a program or a file: each word, and the parts of a word that is
    /// itself a shell's command or a list of paths.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_divider = |letter: char| letter.is_whitespace() || ":;=&|()<>'\"".contains(letter);
        let words = self.words.iter().map(String::as_str);
        words
            .flat_map(move |word| [word].into_iter().chain(word.split(is_divider)))
            .filter(|name| !name.is_empty() && !name.starts_with('-'))
            .unique()
    }

    /// The names that may be of files in an entry's folder, such as `agent.py`, in their order.
    pub fn entry_files(&self) -> Vec<PathBuf> {
        let names = self.names().filter(|name| find_program(name).is_none());
        names
            .map(|name| Path::new(name).strip_prefix(".").unwrap_or(Path::new(name)))
            .filter(|path| path.file_name().is_some() && is_inside(path))
            .map(Path::to_owned)
            .collect()
    }
}

/// The program that the bare `name` stands for on the marker's `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return None;
    }
    find_executable(name).filter(|program| program.is_absolute())
}
