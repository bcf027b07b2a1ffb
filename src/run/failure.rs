//! How an agent failed.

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
    /// The failure that `text` ends with, as it is displayed. `verdict` is its verdict's name.
    pub fn from_text(verdict: &str, text: &str) -> Option<Self> {
        let (_, said) = text.split_once(&format!("{verdict}: "))?;
        let (detail, log) = said.split_once(BEFORE_LOG).unwrap_or((said, ""));
        Some(Self {
            verdict: Verdict::ALL.into_iter().find(|it| it.name() == verdict)?,
            detail: detail.to_owned(),
            log: log.to_owned(),
        })
    }

    /// Whether both have one cause, going by their words and their logs' last lines without numbers.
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
