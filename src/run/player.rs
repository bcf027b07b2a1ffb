//! Who sits in a seat: an agent with its settings, or a person.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use itertools::Itertools;

use super::{Failure, Position, Remarks, Run, Verdict};
use crate::agent::{Agent, Report, Trace, Turn};
use crate::model::{Dice, Error, Game, Stream};
use crate::params::{Param, Settings};
use crate::search::Progress;

const HUMAN: &str = "human";

#[derive(Clone)]
pub struct Player {
    pub name: String,
    pub about: String,
    pub settings: Settings,
    /// The agent before its first decision. A person has none, nor has the mere record of an agent.
    pub agent: Option<Arc<dyn AnyAgent>>,
}

impl Player {
    pub fn of<G: Game>(agent: impl Agent<G>) -> Self {
        Self {
            name: agent.name().to_owned(),
            about: agent.about().to_owned(),
            settings: Settings::new(agent.params()),
            agent: Some(Arc::new(Typed(agent, PhantomData))),
        }
    }

    pub fn human() -> Self {
        let about = "You play, with the keyboard or the mouse.".to_owned();
        Self {
            name: HUMAN.to_owned(),
            about,
            settings: Settings::default(),
            agent: None,
        }
    }

    /// The record of a player that is not here to decide, such as an external program in a saved run.
    pub fn absent(name: &str, settings: &BTreeMap<String, String>) -> Self {
        let params = settings
            .iter()
            .map(|(name, value)| Param::choice(name, value, &[value], "As recorded."));
        let about = "Only its recorded moves are here. Pick an agent to play on.".to_owned();
        Self {
            name: name.to_owned(),
            about,
            settings: Settings::new(params.collect()),
            agent: None,
        }
    }

    pub fn is_human(&self) -> bool {
        self.name == HUMAN
    }

    /// This player, unless it is a person, who cannot play without the window.
    pub fn unattended(&self) -> Result<&Self, Error> {
        let refusal = "a human plays only in the window; choose another agent, use `mazemind watch`, or give `run` the moves with `--actions`";
        if self.is_human() {
            Err(Error::new(refusal))
        } else {
            Ok(self)
        }
    }

    /// The same agent with some settings changed.
    pub fn with<N: AsRef<str>, T: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Self, Error> {
        Ok(Self {
            settings: self.settings.with(pairs)?,
            ..self.clone()
        })
    }

    /// The name with the main settings, and any other that differs from its default.
    pub fn caption(&self) -> String {
        const ALWAYS_NAMED: usize = 2;
        let changed = self.settings.changed();
        let main = self
            .settings
            .entries()
            .iter()
            .filter(|(param, _)| !param.advanced && !param.is_weight());
        let main = main
            .take(ALWAYS_NAMED)
            .map(|(param, value)| (param.name.clone(), value.to_string()));
        let pairs = main
            .chain(changed)
            .unique()
            .map(|(name, value)| format!("{name}={}", value.split_whitespace().join(" ")));
        [self.name.clone()].into_iter().chain(pairs).join("  ")
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.settings == other.settings
            && self.agent.is_some() == other.agent.is_some()
    }
}

/// An agent and its memory, for any game.
pub trait AnyAgent: Send + Sync {
    fn duplicate(&self) -> Arc<dyn AnyAgent>;

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure>;

    /// Whether asking again gives the same answer. If not, what it said is kept in the run.
    fn is_repeatable(&self) -> bool {
        true
    }

    /// Lets go of what it holds outside itself, since its game is over.
    fn retire(&self) {}
}

pub struct Question<'a> {
    /// The run, whose ticks up to the game's are the history.
    pub run: &'a Run,
    pub position: &'a Position,
    pub settings: &'a Settings,
    pub watched: bool,
    pub progress: &'a Progress,
}

impl Question<'_> {
    /// The dice of this decision, which are independent of the game's.
    pub fn dice(&self) -> Dice {
        Dice::stream(
            self.run.setup().seed,
            Stream::Decision(self.position.tick()),
        )
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub action: char,
    pub states: u64,
    pub report: Report,
    pub remarks: Option<Arc<Remarks>>,
    /// Whether the agent rolled its dice, so that another seed might have changed its mind.
    pub is_seeded: bool,
}

struct Typed<A, G>(A, PhantomData<G>);

impl<G: Game, A: Agent<G>> AnyAgent for Typed<A, G> {
    fn duplicate(&self) -> Arc<dyn AnyAgent> {
        Arc::new(Self(self.0.clone(), PhantomData))
    }

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        let (game, state) = question
            .position
            .typed::<G>()
            .expect("an agent is registered for its own game");
        let mut turn = Turn::new(
            game,
            state,
            question.settings,
            question.dice(),
            question.progress.clone(),
        );
        turn.report.trace = question.watched.then(Trace::default);
        // A plug-in's bug costs it the game, and not the user their window or sweep.
        let action =
            catch_unwind(AssertUnwindSafe(|| self.0.decide(&mut turn))).map_err(|panic| {
                let message = panic
                    .downcast_ref::<&str>()
                    .copied()
                    .or(panic.downcast_ref::<String>().map(String::as_str));
                Failure::new(
                    Verdict::Crashed,
                    format!("the agent panicked: {}", message.unwrap_or("no message")),
                )
            })?;
        if !game.actions(state).contains(&action) {
            return Err(Failure::new(
                Verdict::IllegalAction,
                format!("the agent played `{}`", G::letter(action)),
            ));
        }
        if turn.budget.is_exhausted() {
            turn.warn("The search ran out of its budget and played its best so far. Raise `budget` to let it finish.");
        }
        let is_seeded = turn.dice != question.dice();
        Ok(Answer {
            action: G::letter(action),
            states: turn.budget.spent(),
            report: turn.report,
            remarks: None,
            is_seeded,
        })
    }
}
