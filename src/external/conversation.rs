//! The order of messages with one running program.

use std::sync::Arc;

use serde_json::Value as Json;

use super::clock::{clock_params, time_limit};
use super::process::Process;
use super::protocol::{self, Reply, VERSION};
use crate::agent::Report;
use crate::model::text::excerpt;
use crate::params::{Param, Settings};
use crate::run::{Answer, Conditions, Failure, Question, Verdict};
use crate::search::Progress;

pub struct Conversation {
    process: Process,
    /// The number of actions that the program has been told of.
    told: usize,
}

impl Conversation {
    /// Starts the program and greets it. Gives the parameters that it declared.
    pub fn open(
        words: &[String],
        conditions: Conditions<'_>,
        clock: &Settings,
        progress: &Progress,
    ) -> Result<(Self, Vec<Param>), Failure> {
        let mut conversation = Self {
            process: Process::start(words)?,
            told: 0,
        };
        conversation
            .process
            .begin_move(time_limit(clock, "start_time"));
        let params = match conversation.say(&protocol::hello(conditions), progress)? {
            Reply::Ready {
                protocol: VERSION,
                parameters,
            } => protocol::params(&parameters, &clock_params()),
            Reply::Ready { protocol, .. } => Err(format!(
                "it speaks protocol {protocol}, and this Mazemind speaks {VERSION}"
            )),
            _ => Err("it must answer `hello` with `ready`".to_owned()),
        };
        let params =
            params.map_err(|detail| conversation.process.failure(Verdict::BadReply, detail))?;
        Ok((conversation, params))
    }

    pub fn ask(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        self.process
            .begin_move(time_limit(question.settings, "move_time"));
        let mut message = protocol::turn(question, self.told);
        self.told = question.position.tick();
        let mut simulations = 0;
        let chosen = loop {
            match self.say(&message, question.progress)? {
                Reply::Act(chosen) => break chosen,
                Reply::Simulate { actions, sample } => {
                    message = protocol::simulated(question, &actions, sample)
                }
                Reply::Ready { .. } => {
                    return Err(self.process.failure(
                        Verdict::BadReply,
                        "it must answer a turn with `act` or `simulate`",
                    ));
                }
            }
            simulations += 1;
            question.progress.report(simulations);
        };
        let action = question.position.checked_action(&chosen.action);
        let action =
            action.map_err(|error| self.process.failure(Verdict::IllegalAction, error.message))?;
        let states = chosen.states.unwrap_or(simulations);
        let estimate = chosen.estimate;
        let remarks = chosen
            .remarks(question.position)
            .map_err(|detail| self.process.failure(Verdict::BadReply, detail))?;
        let report = Report {
            estimate,
            trace: question.watched.then(|| remarks.to_trace()),
            ..Report::default()
        };
        // Whether it used its seed shows only when two of its games differ.
        Ok(Answer {
            action,
            states,
            report,
            remarks: Some(Arc::new(remarks)),
            is_seeded: false,
        })
    }

    fn say(&mut self, message: &Json, progress: &Progress) -> Result<Reply, Failure> {
        let line = self.process.exchange(message.to_string(), progress)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&line);
        serde_json::from_str(&text).map_err(|error| {
            let detail = format!(
                "`{}` is not a message ({error}); print anything else to standard error",
                excerpt(text.trim())
            );
            self.process.failure(Verdict::BadReply, detail)
        })
    }
}
