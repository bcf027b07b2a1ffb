//! Everything that an agent is given for one decision.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, Trace};
use crate::model::{Dice, Game};
use crate::params::Settings;
use crate::search::event::{self, Role};
use crate::search::record::{Form, Label, MOST_NODES, Recorder, Style};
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

    /// If someone watches, has `search` repeat a search of at most `states`, to record it.
    ///
    /// The decision's own search thus has no observer, and cannot depend on being watched.
    pub(crate) fn record(
        &mut self,
        style: Style,
        root: Label,
        states: u64,
        search: impl FnOnce(&mut Recorder, &mut Budget),
    ) {
        let Some(trace) = &mut self.report.trace else {
            return;
        };
        // A tree is followed past a full record, to get the values of its top layers.
        let most_states = MOST_NODES as u64 * if style.order.is_some() { 1 } else { 3 };
        let mut budget = self.budget.aside(states.min(most_states));
        let mut recorder = Recorder::new(style, root);
        search(&mut recorder, &mut budget);
        let mut record = recorder.finish();
        record.is_capped |= budget.is_exhausted() && states > most_states;
        trace.search = Some(Arc::new(record));
    }

    /// If someone watches, has `describe` tell what a search found, and records that in this `form`
    /// with all the states that the decision has counted.
    pub(crate) fn record_findings(&mut self, form: Form, describe: impl FnOnce(&mut Recorder)) {
        let states = self.budget.spent();
        let style = Style {
            form,
            ..Style::default()
        };
        self.record(style, Label::default(), 0, |recorder, _| {
            recorder.note(event::Event::Count(states));
            describe(recorder);
        });
    }

    /// If someone watches, records the plan that begins with this decision's action.
    pub(crate) fn record_plan(&mut self, actions: impl Iterator<Item = G::Action>) {
        self.record_findings(Form::Plan, |recorder| {
            for action in actions {
                recorder.note(event::Event::Choose(Role::Seek, None));
                recorder.note(event::Event::Enter(Label::new(G::letter(action))));
            }
        });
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

    /// Tells the user something that they must know even when not watching. The terminal shows
    /// each text once a run, so leave changing figures out of it.
    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }
}
