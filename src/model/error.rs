//! An error in a user's input, with its file, line and column.

use std::fmt::{self, Display};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// The line and column of byte `offset` in `text`.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

/// What is wrong with some input, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub(crate) source: Option<String>,
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
}

impl Error {
    /// An error whose `message` gives the cause and then the remedy.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            source: None,
            place: None,
            message: message.into(),
        }
    }

    /// Places the error at a line and column, both counted from 1.
    #[must_use]
    pub fn at(self, line: usize, column: usize) -> Self {
        Self {
            place: Some(Place { line, column }),
            ..self
        }
    }

    /// Places the error at byte `offset` of `text`.
    #[must_use]
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        Self {
            place: Some(Place::of(text, offset)),
            ..self
        }
    }

    /// Shifts the line number, for an error in a text that starts at line `number` of a longer one.
    #[must_use]
    pub(crate) fn starting_at_line(self, number: usize) -> Self {
        let Place { line, column } = self.place.unwrap_or(Place { line: 1, column: 1 });
        self.at(number + line - 1, column)
    }

    /// Names the file or field that held the error, unless one is named already.
    #[must_use]
    pub(crate) fn within(mut self, source: impl Display) -> Self {
        self.source.get_or_insert_with(|| source.to_string());
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.source, self.place) {
            (Some(source), Some(Place { line, column })) => {
                write!(f, "{source}:{line}:{column}: ")?
            }
            (Some(source), None) => write!(f, "{source}: ")?,
            (None, Some(Place { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The error for a failed operation on a file. `verb` is "read", "write" or the like.
pub(crate) fn cannot(verb: &str, path: &Path, error: impl Display) -> Error {
    Error::new(format!("cannot {verb} this file: {error}")).within(path.display())
}
