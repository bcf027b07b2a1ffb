//! How an agent failed.

use std::any::Any;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    DidNotStart,
    Crashed,
    TimedOut,
    NotReading,
    BadReply,
    FloodedLog,
    IllegalAction,
}

impl Verdict {
    pub const ALL: [Self; 7] = [
        Self::DidNotStart,
        Self::Crashed,
        Self::TimedOut,
        Self::NotReading,
        Self::BadReply,
        Self::FloodedLog,
        Self::IllegalAction,
    ];

    /// Its word in CSV files and in a run file's checksum, so it must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::DidNotStart => "did-not-start",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed-out",
            Self::NotReading => "not-reading",
            Self::BadReply => "bad-reply",
            Self::FloodedLog => "flooded-log",
            Self::IllegalAction => "illegal-action",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
    /// The end of what the agent wrote to standard error.
    pub log: String,
}

const BEFORE_LOG: &str = "\nIts log ends:\n";

impl Failure {
    /// Parses the `Display` form of a failure from the end of `text`. `verdict` is its verdict's
    /// name.
    pub fn from_text(verdict: &str, text: &str) -> Option<Self> {
        let (_, said) = text.split_once(&format!("{verdict}: "))?;
        let (detail, log) = said.split_once(BEFORE_LOG).unwrap_or((said, ""));
        let is_named = |known: &Verdict| known.name() == verdict;
        Some(Self {
            verdict: Verdict::ALL.into_iter().find(is_named)?,
            detail: detail.to_owned(),
            log: log.to_owned(),
        })
    }

    /// Whether both probably have one cause: the same verdict, detail and last log line, ignoring
    /// digits.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |failure: &Self| {
            let last_line = failure.log.lines().last().unwrap_or_default();
            format!("{} {last_line}", failure.detail).replace(char::is_numeric, "")
        };
        self.verdict == other.verdict && words(self) == words(other)
    }

    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            detail: detail.into(),
            log: String::new(),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict.name(), self.detail)?;
        if !self.log.is_empty() {
            write!(f, "{BEFORE_LOG}{}", self.log)?;
        }
        Ok(())
    }
}

/// The message of a panic that `catch_unwind` caught.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or("no message")
}
