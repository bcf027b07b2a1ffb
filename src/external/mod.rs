//! Agents that are programs, in any language, spoken to in JSON Lines. This is no sandbox.
//!
//! A program cannot be copied as a built-in agent's memory is. So the memory holds only a handle
//! for a waiting program, good for one turn. Whoever comes with an old handle, as a branch does,
//! gets a fresh program that is sent the history.

mod allowed;
mod conversation;
mod idle;
mod process;
mod protocol;

use std::sync::Arc;
use std::time::Duration;

pub use self::allowed::Allowed;
use self::conversation::Conversation;
use self::idle::Handle;
use crate::model::Error;
use crate::params::{Param, Settings};
use crate::run::{Answer, AnyAgent, Failure, GameKind, Player, Question, Run, Setup};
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
        let words = split(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Error::new("write a command with its quotes closed, such as `exec:python3 bot.py`")
        })?;
        let clock = Settings::new(clock_params());
        let clock = clock.with(
            settings
                .iter()
                .filter(|(name, _)| clock.describes(name))
                .cloned(),
        )?;
        let declared = Conversation::open(&words, setup.conditions(), &clock, progress)
            .map(|(_, params)| params);
        let failure = declared.as_ref().err().cloned();
        let player = Player {
            name: format!("{PREFIX}{}", command.trim()),
            about: "An external program.".to_owned(),
            settings: Settings::new([declared.unwrap_or_default(), clock_params()].concat()),
            agent: Some(Arc::new(Program {
                words: words.into(),
                handle: None,
                failure: failure.clone(),
            })),
        };
        Ok(Self { player, failure })
    }

    /// The program that `command` starts, or an error if it does not get as far as its first turn.
    pub fn working_program(
        command: &str,
        setup: &Setup,
        progress: &Progress,
    ) -> Result<Player, Error> {
        let named_agent = Self::new(
            &format!("{PREFIX}{}", command_of(command).unwrap_or(command)),
            setup,
            &[],
            progress,
        )?;
        named_agent.working().cloned()
    }

    /// The agent at its defaults, or an error if its program did not get as far as its first turn.
    pub fn working(&self) -> Result<&Player, Error> {
        self.failure.as_ref().map_or(Ok(&self.player), |failure| {
            Err(Error::new(failure.to_string()))
        })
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

fn command_of(name: &str) -> Option<&str> {
    let (start, command) = name.trim_start().split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(command)
}

/// Splits as a POSIX shell would, but runs none. On Windows a backslash is part of a path.
fn split(command: &str) -> Option<Vec<String>> {
    shell_words::split(&if cfg!(windows) {
        command.replace('\\', "/")
    } else {
        command.to_owned()
    })
    .ok()
}

fn clock_params() -> Vec<Param> {
    vec![
        Param::switch(
            "clock",
            true,
            "Switch it off to debug: no time limits, and the program's log is shown.",
        )
        .advanced(),
        Param::number(
            "move_time",
            1.0,
            0.01..=3600.0,
            "The seconds that the program has for a move.",
        )
        .advanced(),
        Param::number(
            "start_time",
            30.0,
            0.01..=3600.0,
            "The seconds that the program has to start.",
        )
        .advanced(),
    ]
}

fn time_limit(settings: &Settings, name: &str) -> Option<Duration> {
    settings
        .switch("clock")
        .then(|| Duration::from_secs_f64(settings.number(name)))
}

/// Ends every program that was started, and whatever those started. None starts afterwards.
pub fn end_all() {
    process::end_all();
}

#[derive(Clone)]
struct Program {
    words: Arc<[String]>,
    handle: Option<Handle>,
    failure: Option<Failure>,
}

impl AnyAgent for Program {
    fn duplicate(&self) -> Arc<dyn AnyAgent> {
        Arc::new(self.clone())
    }

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }

        let mut conversation = match self.handle.take().and_then(idle::take) {
            Some(conversation) => conversation,
            None => {
                Conversation::open(
                    &self.words,
                    question.conditions,
                    question.settings,
                    question.progress,
                )?
                .0
            }
        };
        let answer = conversation.ask(question)?;
        self.handle = Some(idle::store(conversation, &question.owner));
        Ok(answer)
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn retire(&self) {
        drop(self.handle.and_then(idle::take));
    }
}
