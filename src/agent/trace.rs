//! Why a decision came out as it did, as data that panels show without knowing the game.

use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::text::brief;
use crate::scene::Overlay;
use crate::search::record::{Record, Recorder};
use crate::search::views::Finding;

/// The explanation of one decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// What the values mean, such as "g + h; the least is played".
    pub(crate) values_caption: String,
    pub(crate) values: Vec<ActionValue>,
    /// Each term of the formula with its value, at the end of the best line.
    pub(crate) terms: Vec<(String, f64)>,
    pub(crate) figures: Vec<(String, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) diagram: Option<Diagram>,
    pub(crate) overlays: Vec<Overlay>,
    /// The search behind the decision, node by node.
    pub(crate) search: Option<Arc<Record>>,
    /// What the record proves to be wrong with that search.
    pub(crate) findings: Vec<Finding>,
    /// What an external agent wrote to standard error as it decided.
    pub(crate) printed: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ActionValue {
    pub action: char,
    /// The length of the action's bar, if it has a comparable value.
    pub value: Option<f64>,
    /// Shown in place of the number, such as "wins in 3" or "a monster is near".
    pub label: Option<String>,
}

impl ActionValue {
    /// What is written beside the action's name.
    pub fn figure(&self) -> String {
        let figure = self.label.clone().or(self.value.map(brief));
        figure.unwrap_or_default()
    }
}

/// A diagram of an agent's state machine, with its current state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Diagram {
    /// Each state's name, column and row. The panel has room for two columns.
    pub states: Vec<(String, u8, u8)>,
    /// Indices into `states`: from, to.
    pub transitions: Vec<(usize, usize)>,
    pub current: usize,
    /// The latest transitions, oldest first: from, to, and why.
    pub taken: Vec<(usize, usize, String)>,
}

impl Trace {
    /// Says what the actions' values mean, such as "cost; the least is played".
    pub fn caption(&mut self, caption: impl Into<String>) {
        self.values_caption = caption.into();
    }

    /// Gives the value of the action with this letter.
    pub fn value(&mut self, action: char, value: f64) {
        self.labelled_value(action, Some(value), None);
    }

    /// The same for an action that may have no value, or words to show in its place.
    pub(crate) fn labelled_value(
        &mut self,
        action: char,
        value: Option<f64>,
        label: Option<String>,
    ) {
        self.values.push(ActionValue {
            action,
            value,
            label,
        });
    }

    /// The value that the action with this letter was given.
    pub fn value_of(&self, action: char) -> Option<f64> {
        self.values
            .iter()
            .find(|entry| entry.action == action)?
            .value
    }

    /// Adds a named statistic, such as the number of cut-offs.
    pub fn figure(&mut self, name: &str, value: impl Display) {
        self.figures.push((name.to_owned(), value.to_string()));
    }

    /// Adds a sentence to the explanation.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub(super) fn show_search(&mut self, recorder: Recorder) {
        let record = recorder.finish().unwrap_or_else(|mistake| {
            self.note(format!("The search cannot be shown, since {mistake}."));
            None
        });
        self.search = record.map(Arc::new);
    }

    /// Adds an overlay, above those added before.
    pub fn overlay(&mut self, overlay: Overlay) {
        self.overlays.push(overlay);
    }
}
