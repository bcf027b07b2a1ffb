//! What a run keeps of each tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::agent::{ActionValue, Event, Trace};
use crate::model::Cell;
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::record::reported::{MOST_BYTES, ReportedSearch, with_infinities};

/// One played action, and what is kept of the decision behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    pub action: char,
    /// The states evaluated in this decision and all earlier ones.
    pub states_so_far: u64,
    pub estimate: Option<f32>,
    pub event: Option<Event>,
    pub remarks: Option<Arc<Remarks>>,
    /// Whether less remained after the action than before.
    pub made_progress: bool,
}

impl Tick {
    /// How much of a run's room for searches and output it takes. Once a search has been dropped, there
    /// is none left.
    pub(super) fn search_bytes(&self) -> u64 {
        let bytes = |remarks: &Remarks| match remarks.search.is_dropped() {
            true => MOST_BYTES,
            false => remarks.search.0.len() + remarks.printed.len(),
        };
        self.remarks.as_deref().map_or(0, bytes) as u64
    }
}

/// The look of each painted layer, in the order of their names.
const STYLES: [(Ink, Glyph); 6] = [
    (Ink::Sky, Glyph::Wash),
    (Ink::Orange, Glyph::Frame),
    (Ink::Green, Glyph::Ring),
    (Ink::Pink, Glyph::Diamond),
    (Ink::Red, Glyph::Cross),
    (Ink::Blue, Glyph::Dot),
];

/// What an external agent said about its move. It cannot be asked again, so the run keeps this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remarks {
    pub values: BTreeMap<char, f64>,
    /// Named layers of `(column, row)` cells. The layer `path` is drawn as a line.
    pub paint: BTreeMap<String, Vec<(i16, i16)>>,
    pub note: String,
    pub search: ReportedSearch,
    /// The end of what it wrote to standard error.
    pub printed: String,
}

impl Remarks {
    pub const MAX_LAYERS: usize = STYLES.len();

    pub fn replace_search_and_output(&mut self, search: ReportedSearch) {
        self.search = search;
        self.printed = String::new();
    }

    /// All but the search, whose record needs to know the game.
    pub fn to_trace(&self) -> Trace {
        let mut trace = Trace {
            printed: self.printed.clone(),
            ..Trace::default()
        };
        trace.caption("as the agent gave them");
        for (&action, &value) in &self.values {
            let value = with_infinities(value);
            if value.is_infinite() {
                let label = Some(brief(value));
                trace.values.push(ActionValue {
                    action,
                    value: None,
                    label,
                });
            } else {
                trace.value(action, value);
            }
        }
        for ((name, cells), (ink, glyph)) in self.paint.iter().zip(STYLES) {
            let cells = cells.iter().map(|&(x, y)| Cell::new(x.into(), y.into()));
            let help = "Painted by the agent.";
            trace.overlay(match name.as_str() {
                "path" => Overlay::new(name, Ink::Yellow, Glyph::Line, help).path(cells),
                _ => Overlay::new(name, ink, glyph, help).cells(cells),
            });
        }
        if !self.note.is_empty() {
            trace.note(&self.note);
        }
        trace
    }
}
