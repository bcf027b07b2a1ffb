//! What an agent can mark on the timeline.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Something that an agent did at a tick. The timeline marks it, and a run file stores its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// It made a new plan.
    Plan,
    /// It searched for a whole solution.
    Search,
    /// Its search ran out of budget.
    OutOfBudget,
    /// It played a move that it could not prove best.
    Unproven,
    /// It fled from a danger.
    Escape,
    /// It gave up a plan that had become too risky.
    Dodge,
    /// Every line of play that it searched loses.
    Cornered,
    /// No move leads anywhere new.
    Stuck,
    /// An event that the agent names itself.
    Other(Arc<str>),
    /// It has proved that the game cannot be won. The run stops after this tick.
    GaveUp,
}

impl Event {
    const NAMED: [Self; 9] = [
        Self::Plan,
        Self::Search,
        Self::OutOfBudget,
        Self::Unproven,
        Self::Escape,
        Self::Dodge,
        Self::Cornered,
        Self::Stuck,
        Self::GaveUp,
    ];

    /// These words are part of the run file's format.
    pub(crate) fn word(&self) -> &str {
        match self {
            Self::Plan => "plan",
            Self::Search => "search",
            Self::OutOfBudget => "out of budget",
            Self::Unproven => "unproven",
            Self::Escape => "escape",
            Self::Dodge => "dodge",
            Self::Cornered => "cornered",
            Self::Stuck => "stuck",
            Self::GaveUp => "gave up",
            Self::Other(word) => word,
        }
    }
}

impl From<&str> for Event {
    fn from(word: &str) -> Self {
        let named = Self::NAMED.into_iter().find(|event| event.word() == word);
        named.unwrap_or_else(|| Self::Other(word.into()))
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_word_is_read_as_its_event_and_written_back() {
        assert_eq!(Event::from("out of budget"), Event::OutOfBudget);
        assert_eq!(Event::from("nap"), Event::Other("nap".into()));
        assert_eq!(Event::from("nap").to_string(), "nap");
    }
}
