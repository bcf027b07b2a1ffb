//! From the name that a user gives to an agent that can play.

use std::sync::Arc;

use super::clock::TimeLimits;
use super::conversation::Conversation;
use super::finished;
use super::launch::Launch;
use super::program::Program;
use super::reply::Want;
use super::words::split;
use crate::model::Error;
use crate::params::{Param, Settings};
use crate::run::{Failure, GameKind, Player, Run, Setup, Verdict};
use crate::search::Progress;

const PREFIX: &str = "exec:";

/// An agent as a user named it, ready to be given settings.
#[derive(Clone)]
pub struct NamedAgent {
    player: Player,
    /// Why its program could not say what its parameters are.
    failure: Option<Failure>,
}

impl NamedAgent {
    /// A registered agent, or `exec:COMMAND`. A program is started once, to declare its parameters,
    /// under whatever `settings` say of the clock.
    pub fn new(
        name: &str,
        setup: &Setup,
        settings: &[(String, String)],
        progress: &Progress,
    ) -> Result<Self, Error> {
        let Some(command) = command_of(name) else {
            return Ok(Self {
                player: GameKind::agent(&setup.game, name)?,
                failure: None,
            });
        };
        let words = split(command).ok_or_else(|| {
            Error::new("write a command with its quotes closed, such as `exec:python3 bot.py`")
        })?;
        // An idle process from an earlier game may be running an older version of the code.
        while let Some(process) = finished::take(&words) {
            finished::let_finish(process);
        }
        let launch = Launch { words, terms: None };
        Self::launched(command, &launch, setup, settings, progress)
    }

    /// The program that `launch` starts, under the name of `command`.
    pub fn launched(
        command: &str,
        launch: &Launch,
        setup: &Setup,
        settings: &[(String, String)],
        progress: &Progress,
    ) -> Result<Self, Error> {
        let clock = Settings::new(TimeLimits::params());
        let of_clock = settings.iter().filter(|(name, _)| clock.describes(name));
        let clock = clock.with(of_clock.cloned())?;
        let opened = Conversation::open(launch, setup.conditions(), &clock, progress);
        let (conversation, params) = match opened {
            Ok(opened) => opened,
            Err(failure) => return Ok(Self::failing(command, failure)),
        };
        let program = Program::new(Ok(launch.clone()), conversation.wants(Want::Changes));
        conversation.close(launch, None);
        Ok(Self {
            player: program_player(command, params, program),
            failure: None,
        })
    }

    /// A program under the name of `command`, which loses every game with `failure`.
    pub fn failing(command: &str, failure: Failure) -> Self {
        let program = Program::new(Err(failure.clone()), false);
        Self {
            player: program_player(command, Vec::new(), program),
            failure: Some(failure),
        }
    }

    /// Keeps only the declared parameters. Dropping the launch frees its temporary folder.
    pub fn into_declaration(mut self) -> Self {
        self.player.agent = None;
        self
    }

    /// The program that was [launched](Self::launched), for one game of a marking, with those of
    /// `settings` that it has. `launch` is called only if the program can play.
    pub fn entered(
        &self,
        settings: &[(String, String)],
        launch: impl FnOnce() -> Result<Launch, Error>,
    ) -> Result<Player, Error> {
        let launch = match self.failure_with(settings) {
            Some(failure) => Err(failure),
            None => Ok(launch()?),
        };
        let program = Program::new(launch, false);
        let player = self.with_known(settings);
        Ok(Player {
            agent: Some(Arc::new(program)),
            ..player.unwrap_or_else(|_| self.player.clone())
        })
    }

    /// Why the program cannot play: it did not start, or its own ranges refuse `settings`.
    pub fn failure_with(&self, settings: &[(String, String)]) -> Option<Failure> {
        self.failure.clone().or_else(|| {
            let error = self.with_known(settings).err()?;
            let detail = format!("its parameters refuse the study's settings: {error}");
            Some(Failure::new(Verdict::BadReply, detail))
        })
    }

    /// The program that `command` starts, or an error if it does not get as far as its first turn.
    pub fn working_program(
        command: &str,
        setup: &Setup,
        progress: &Progress,
    ) -> Result<Player, Error> {
        let name = format!("{PREFIX}{}", command_of(command).unwrap_or(command));
        Self::new(&name, setup, &[], progress)?.working().cloned()
    }

    /// The agent at its defaults, or an error if its program did not get as far as its first turn.
    pub fn working(&self) -> Result<&Player, Error> {
        match &self.failure {
            Some(failure) => Err(Error::new(failure.to_string())),
            None => Ok(&self.player),
        }
    }

    /// Refuses `human`, who cannot play without the window.
    pub fn unattended(self) -> Result<Self, Error> {
        self.player.unattended()?;
        Ok(self)
    }

    /// The agent at its defaults.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The agent with `settings`. A program that failed takes any, and loses with its verdict.
    pub fn with(&self, settings: &[(String, String)]) -> Result<Player, Error> {
        if self.failure.is_some() {
            Ok(self.player.clone())
        } else {
            self.player.with(settings.iter().cloned())
        }
    }

    /// The agent with those of the `asked` settings that it has.
    pub fn with_known(&self, asked: &[(String, String)]) -> Result<Player, Error> {
        let present = &self.player.settings;
        let formulas = asked.iter().filter(|(name, _)| present.is_formula(name));
        // A formula brings weights, which only then are known.
        let with_formulas = self.with(&Vec::from_iter(formulas.cloned()))?.settings;
        let known = asked
            .iter()
            .filter(|(name, _)| with_formulas.describes(name));
        self.with(&Vec::from_iter(known.cloned()))
    }

    /// The same agent, with `settings` in place of its defaults.
    pub fn starting_from(&self, settings: &[(String, String)]) -> Result<Self, Error> {
        Ok(Self {
            player: self.with(settings)?,
            failure: self.failure.clone(),
        })
    }
}

fn program_player(command: &str, declared: Vec<Param>, program: Program) -> Player {
    Player {
        name: format!("{PREFIX}{}", command.trim()),
        about: "An external agent.".to_owned(),
        settings: Settings::new([declared, TimeLimits::params()].concat()),
        agent: Some(Arc::new(program)),
    }
}

pub fn is_program(agent: &str) -> bool {
    command_of(agent).is_some()
}

/// Whether a program has a seat when `run` begins.
pub fn has_program(run: &Run) -> bool {
    run.players_at(0)
        .iter()
        .any(|player| is_program(&player.name))
}

pub(super) fn command_of(name: &str) -> Option<&str> {
    let (start, command) = name.trim_start().split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(command)
}
