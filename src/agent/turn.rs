//! Everything that an agent is given for one decision.

use serde::{Deserialize, Serialize};

use super::{Event, Trace};
use crate::model::{Dice, Game};
use crate::params::Settings;
use crate::search::{Budget, Progress};

/// One decision's inputs, and the means to explain it.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// The level and its rules.
    pub game: &'a G,
    /// The state to act in.
    pub state: &'a G::State,
    /// The agent's parameters as they are now.
    pub settings: &'a Settings,
    /// The agent's own dice, which say nothing of the game's.
    pub dice: Dice,
    /// Counts the states evaluated. Its limit is the agent's
    /// [`Param::budget`](crate::params::Param::budget), if it has one.
    pub budget: Budget,
    pub(crate) report: Report,
}

/// What a decision tells besides its action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub estimate: Option<f64>,
    pub event: Option<Event>,
    pub warnings: Vec<String>,
    /// Present only while someone watches.
    pub trace: Option<Trace>,
}

impl<'a, G: Game> Turn<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        state: &'a G::State,
        settings: &'a Settings,
        dice: Dice,
        progress: Progress,
    ) -> Self {
        let limit = settings.budget().unwrap_or(u64::MAX);
        Self {
            game,
            state,
            settings,
            dice,
            budget: Budget::watched(limit, progress),
            report: Report::default(),
        }
    }

    /// Whether someone wants this decision explained.
    pub fn is_watched(&self) -> bool {
        self.report.trace.is_some()
    }

    /// Calls `explain` if someone watches, so that explanations cost nothing otherwise.
    pub fn explain(&mut self, explain: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &mut self.report.trace {
            explain(trace);
        }
    }

    /// Gives the agent's estimate for the plot: the ticks left, or with two players the state's
    /// value.
    pub fn estimate(&mut self, estimate: f64) {
        self.report.estimate = Some(estimate).filter(|estimate| estimate.is_finite());
    }

    /// Marks this tick on the timeline.
    pub fn mark(&mut self, event: Event) {
        self.report.event = Some(event);
    }

    /// Marks this tick on the timeline with a word, such as "escape" or one of the agent's own.
    pub fn flag(&mut self, event: &'static str) {
        self.mark(Event::from(event));
    }

    /// Tells the user something that they must know even when not watching. The terminal shows
    /// each text once a run, so leave changing figures out of it.
    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }
}
