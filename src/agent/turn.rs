//! Everything that an agent is given for one decision.

use serde::{Deserialize, Serialize};

use super::{Event, Trace};
use crate::model::{Dice, Game};
use crate::params::Settings;
use crate::params::formula::Fallback;
use crate::search::event::{Role, SearchEvent};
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
    /// The agent's own random numbers, which are independent of the game's.
    pub dice: Dice,
    /// Counts the states evaluated. Its limit is the agent's
    /// [`Param::budget`](crate::params::Param::budget), if it has one.
    pub budget: Budget,
    pub(crate) report: Report,
    /// The most nodes that the record of a search takes.
    pub(crate) record_capacity: usize,
}

/// What an agent reports about a decision, besides its action.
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
            record_capacity: MOST_NODES,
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

    /// Makes a search, and gives its result. If someone watches, it is also recorded, so that it can
    /// be stepped through, exported and logged. A decision shows the last search that it made.
    ///
    /// Give [`Recorder::observer`] to one of the [searches](crate::search), or tell the recorder the
    /// events of your own. The result must not depend on whether the recorder is on.
    ///
    /// ```
    /// use mazemind::agent::Turn;
    /// use mazemind::games::pacman::Pacman;
    /// use mazemind::model::{Cell, Direction};
    /// use mazemind::search::blind::breadth_first;
    /// use mazemind::search::record::{Label, Order, Positions, Style};
    ///
    /// fn path_to(goal: Cell, turn: &mut Turn<'_, Pacman>) -> Option<Vec<Cell>> {
    ///     let game = turn.game;
    ///     let (start, _) = game.pacman(turn.state);
    ///     let (width, height) = game.dimensions();
    ///     let is_inside = |Cell { x, y }| (0..width as i32).contains(&x) && (0..height as i32).contains(&y);
    ///     let successors = |&cell: &Cell| {
    ///         let neighbours = Direction::ALL.map(|direction| cell.step(direction));
    ///         neighbours.into_iter().filter(|&next| is_inside(next) && !game.is_wall(next))
    ///     };
    ///     let style = Style {
    ///         order: Some(Order::Oldest),
    ///         positions: Positions::Cells,
    ///         ..Style::default()
    ///     };
    ///     turn.search(style, |turn, recorder| {
    ///         let observer = &mut recorder.observer(&mut turn.budget, |edge| Label::default().on(*edge.to));
    ///         breadth_first(start, successors, |&cell| cell == goal, observer).path()
    ///     })
    /// }
    /// ```
    pub fn search<T>(&mut self, style: Style, search: impl FnOnce(&mut Self, &Recorder) -> T) -> T {
        let recorder = match self.is_watched() {
            true => Recorder::new(style, self.record_capacity),
            false => Recorder::off(),
        };
        let result = search(self, &recorder);
        self.explain(|trace| trace.show_search(recorder));
        result
    }

    /// For a search that cannot be shown step by step: if someone watches, `describe` tells the
    /// recorder the tree or the line that it found. All the states counted so far go with it.
    pub fn record_result(&mut self, form: Form, describe: impl FnOnce(&Recorder)) {
        let style = Style {
            form,
            ..Style::default()
        };
        self.search(style, |turn, recorder| {
            if recorder.is_on() {
                recorder.note(SearchEvent::Count(turn.budget.spent()));
                describe(recorder);
            }
        });
    }

    /// If someone watches, records the plan that begins with this decision's action.
    pub fn record_plan(&mut self, actions: impl Iterator<Item = G::Action>) {
        self.record_result(Form::Plan, |recorder| {
            for action in actions {
                recorder.note(SearchEvent::Choose(Role::Seek, None));
                recorder.note(SearchEvent::Enter(Label::new(G::letter(action))));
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

    /// Warns if a formula had no value in some state.
    pub(crate) fn warn_if_used(&mut self, fallback: &Fallback) {
        if let Some(undefined) = fallback.reason() {
            self.warn(undefined.warning());
        }
    }
}
