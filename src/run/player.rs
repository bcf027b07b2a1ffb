//! Who sits in a seat: an agent with its settings, or a person.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::any_agent::{self, AnyAgent};
use super::programs::TimeLimits;
use crate::agent::Agent;
use crate::model::{Error, Game};
use crate::params::{Param, Settings};

const HUMAN: &str = "human";

/// An agent with its settings, or a person. [`Setup::player`](super::Setup::player) gives one.
#[derive(Clone)]
pub struct Player {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) settings: Settings,
    /// The agent before its first decision. `None` for a person, and for [`Player::absent`].
    pub(crate) agent: Option<Arc<dyn AnyAgent>>,
}

impl Player {
    pub(crate) fn of<G: Game>(agent: impl Agent<G>) -> Self {
        Self {
            name: agent.name().to_owned(),
            about: agent.about().to_owned(),
            settings: Settings::new(agent.params()),
            agent: Some(any_agent::erase(agent)),
        }
    }

    pub(crate) fn human() -> Self {
        let about = "You play, with the keyboard or the mouse.".to_owned();
        Self {
            name: HUMAN.to_owned(),
            about,
            settings: Settings::default(),
            agent: None,
        }
    }

    /// A placeholder for a player that cannot be asked for moves, such as an external agent in a
    /// saved run.
    pub(crate) fn absent(name: &str, settings: &BTreeMap<String, String>) -> Self {
        let time_limits = Settings::new(TimeLimits::params());
        let params = settings.iter().map(|(name, value)| Param {
            advanced: time_limits.describes(name),
            ..Param::choice(name, value, &[value], "As recorded.")
        });
        let about = "Only its recorded moves are here. Pick an agent to play on.".to_owned();
        Self {
            name: name.to_owned(),
            about,
            settings: Settings::new(params.collect()),
            agent: None,
        }
    }

    pub(crate) fn is_human(&self) -> bool {
        self.name == HUMAN
    }

    /// Whether the same seed always gives the same moves. An external agent makes no such promise.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.agent.as_deref().is_some_and(AnyAgent::is_repeatable)
    }

    /// This player, unless it is a person, who cannot play without the window.
    pub(crate) fn unattended(&self) -> Result<&Self, Error> {
        let refusal = "a human plays only in the window; choose another agent, \
                       use `mazemind watch`, or give `run` the moves with `--actions`";
        if self.is_human() {
            Err(Error::new(refusal))
        } else {
            Ok(self)
        }
    }

    /// The same agent with some settings changed, as `--set` changes them.
    pub fn with<N: AsRef<str>, T: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Self, Error> {
        Ok(Self {
            settings: self.settings.with(pairs)?,
            ..self.clone()
        })
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.settings == other.settings
            && self.agent.is_some() == other.agent.is_some()
    }
}
