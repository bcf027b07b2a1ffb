//! The search of an external agent, as it reported it.
//!
//! A [`Receiver`] checks the protocol's events and writes them as text, a line each. A run keeps that
//! text, and it becomes a [`Record`] whenever it is shown.

mod context;
mod event;
mod frontier;
mod receiver;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod tried;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::context::Context;
use self::event::Event;
pub use self::event::MOST_EVENTS;
pub use self::receiver::{Receiver, SearchMessage, with_infinities};
pub use self::tried::TriedMoves;
use super::steps::Record;
use super::style::Style;

/// The most text that is kept of one search, and of all the searches of a run. Four runs side by
/// side still fit in a file.
pub const MOST_BYTES: usize = 12 << 20;

/// The lines of [`Event`]s. It is empty if the agent reported nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ReportedSearch(pub String);

impl ReportedSearch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Stands for a search that the run had no room for.
    pub fn dropped() -> Self {
        Self(Event::Capped.to_string())
    }

    pub fn is_dropped(&self) -> bool {
        Event::parse(&self.0) == Some(Event::Capped)
    }

    /// Why the search is not shown whole, if it is not.
    pub fn warning(&self) -> Option<String> {
        let last = self.0.lines().next_back()?;
        match Event::parse(last)? {
            Event::Capped if self.is_dropped() => Some(format!(
                "A run keeps {} MiB of an agent's searches and output, so the later ones are left out.",
                MOST_BYTES >> 20
            )),
            Event::Mistake(mistake) => Some(format!("The search is cut short, since {mistake}.")),
            _ => None,
        }
    }

    /// Gives `None` if there is nothing to show. The text may come from a file, so nothing in it is
    /// trusted.
    pub fn to_record(&self, context: Context) -> Option<Record> {
        let events = self.0.lines().map_while(Event::parse).collect_vec();
        let style = Style {
            bottom_row: context.bottom_row,
            ..Style::default()
        };
        let mut record = match *events.first()? {
            Event::Open { .. } => frontier::record(&events, context, style),
            Event::Tried(tried) => tried::record(tried, style),
            _ => tree::record(&events, context, style),
        }?;
        record.is_capped |= events.last() == Some(&Event::Capped);
        record.has_bad_event = matches!(events.last(), Some(Event::Mistake(_)));
        Some(record)
    }
}
