//! The order of messages with one running program.

use serde_json::Value as Json;

use super::clock::{Limit, TimeLimits};
use super::launch::Launch;
use super::process::{LONGEST_REPLY, LONGEST_SEARCH, Process};
use super::protocol::{self, VERSION};
use super::reply::{Reply, Want, Whole, receive_search};
use super::{declaration, finished};
use crate::model::text::excerpt;
use crate::params::{Param, Settings};
use crate::run::{Answer, Conditions, End, Failure, Position, Question, Verdict};
use crate::search::Progress;
use crate::search::record::reported::{Receiver, TriedMoves};

pub struct Conversation {
    process: Process,
    wants: Vec<Want>,
    /// The number of actions that the program has been told of, once it has had a turn.
    told: Option<usize>,
    /// For a program that asked for the random numbers: the position that it was last told of.
    copy: Option<Position>,
    /// Whoever watches a program may edit it between games, so then it is started afresh.
    was_watched: bool,
    most_simulations: Option<u64>,
}

impl Conversation {
    /// Does the `hello` handshake, reusing an idle process if there is one. Returns the parameters
    /// that the program declared.
    pub fn open(
        launch: &Launch,
        conditions: Conditions<'_>,
        clock: &Settings,
        progress: &Progress,
    ) -> Result<(Self, Vec<Param>), Failure> {
        // If the reused process has died or hung, a new one is started, so that the game is not
        // lost.
        if launch.terms.is_none()
            && let Some(process) = finished::take(&launch.words)
            && let Ok(opened) = Self::greet(process, launch, conditions, clock, progress)
        {
            return Ok(opened);
        }
        let process = Process::start(launch)?;
        Self::greet(process, launch, conditions, clock, progress).map_err(|mut failure| {
            if failure.verdict == Verdict::Crashed {
                failure.verdict = Verdict::DidNotStart;
                failure.detail += " before it answered `hello`";
            }
            failure
        })
    }

    fn greet(
        process: Process,
        launch: &Launch,
        conditions: Conditions<'_>,
        clock: &Settings,
        progress: &Progress,
    ) -> Result<(Self, Vec<Param>), Failure> {
        let mut conversation = Self {
            process,
            wants: Vec::new(),
            told: None,
            copy: None,
            was_watched: false,
            most_simulations: launch.simulations(),
        };
        conversation.process.begin_move(Limit::to_start(clock));
        let hello = protocol::hello(conditions, launch.simulations());
        let line = conversation.process.exchange(&hello, progress)?;
        let declared = match conversation.parse(&line)? {
            Reply::Ready {
                protocol: Whole(VERSION),
                parameters,
                wants,
            } => {
                conversation.wants = wants;
                declaration::params(&parameters, &TimeLimits::params())
            }
            Reply::Ready {
                protocol: Whole(protocol),
                ..
            } => Err(format!(
                "it speaks protocol {protocol}, and this Mazemind speaks {VERSION}"
            )),
            _ => Err("it must answer `hello` with `ready`".to_owned()),
        };
        conversation.process.end_move()?;
        match declared {
            Ok(params) => Ok((conversation, params)),
            Err(detail) => Err(conversation.process.failure(Verdict::BadReply, detail)),
        }
    }

    pub fn wants(&self, want: Want) -> bool {
        self.wants.contains(&want)
    }

    pub fn ask(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        self.was_watched |= question.watched;
        let mut message = self.turn(question);
        self.process.begin_move(Limit::to_move(question.settings));
        if question.watched {
            self.process.expect_search();
        }
        let mut search = Receiver::new(question.position.picture().size());
        let mut tried = TriedMoves::default();
        let mut simulations = 0;
        let chosen = loop {
            match self.say(&message, &mut search, question.progress)? {
                Reply::Act(chosen) => break chosen,
                Reply::Simulate { .. } if self.most_simulations == Some(simulations) => {
                    let detail =
                        format!("it asked for more than its {simulations} simulations a move");
                    return Err(self.process.failure(Verdict::BadReply, detail));
                }
                Reply::Simulate { actions, sample } => {
                    message = protocol::simulated(question, &actions.text(), sample.0, &mut tried);
                }
                Reply::Ready { .. } | Reply::Search {} => {
                    let detail = "it must answer a turn with `act` or `simulate`";
                    return Err(self.process.failure(Verdict::BadReply, detail));
                }
            }
            simulations += 1;
            question.progress.report(simulations);
        };
        self.process.end_move()?;
        let (moves, is_depth_first) = tried.to_text();
        search.add_tried(&moves, is_depth_first, false);
        let printed = question.watched.then(|| self.process.take_printed());
        let answer = chosen.answer(question, simulations, search, printed.unwrap_or_default());
        answer.map_err(|failure| self.process.failure(failure.verdict, failure.detail))
    }

    fn turn(&mut self, question: &Question<'_>) -> Json {
        let told = self.told.replace(question.position.tick());
        let mut message = protocol::turn(question, told.unwrap_or(0));
        if told.is_none() {
            protocol::add_changes(&mut message, question);
        }
        if self.wants(Want::Rolls) {
            if told.is_none() {
                message["start"] = protocol::start(question.conditions);
            }
            let start = question.conditions.start;
            let copy = self.copy.get_or_insert_with(|| start.clone());
            message["rolls"] =
                protocol::rolls(question.ticks, question.poked, question.position, copy);
        }
        message
    }

    /// Ends the conversation; `end` is `None` if no game was played. The process is killed, unless
    /// it asked for the `end` message or for another game.
    pub fn close(mut self, launch: &Launch, end: Option<&End<'_>>) {
        // A mark must not depend on which games came before.
        if launch.terms.is_some() {
            return;
        }
        let end = end.filter(|_| self.wants(Want::End));
        if let Some(end) = end {
            let mut message = protocol::end(end, self.told.unwrap_or(0));
            if let Some(copy) = &mut self.copy {
                message["rolls"] = protocol::rolls(end.ticks, end.poked, end.position, copy);
            }
            self.process.send(&message);
        }
        let would_stay = self.wants(Want::NextGame);
        if would_stay && !self.was_watched {
            finished::keep(self.process, &launch.words);
        } else if would_stay || end.is_some() {
            finished::let_finish(self.process);
        }
    }

    /// Sends `message`, and gives the first reply that is not a `search` message.
    fn say(
        &mut self,
        message: &Json,
        search: &mut Receiver,
        progress: &Progress,
    ) -> Result<Reply, Failure> {
        let mut line = self.process.exchange(message, progress)?;
        loop {
            if line.len() as u64 > LONGEST_SEARCH {
                search.reject("a message is past the limit of 64 MiB; send the events in several");
            } else if !receive_search(&line, search) {
                match self.parse(&line)? {
                    Reply::Search {} => search.reject("a `search` message must begin with its `type`, and have a list of `events`"),
                    reply => return Ok(reply),
                }
            }
            self.process.allow_time_for(line.len());
            line = self.process.next_line(progress)?;
        }
    }

    fn parse(&self, line: &[u8]) -> Result<Reply, Failure> {
        if line.len() as u64 > LONGEST_REPLY {
            let detail = "a reply is past the limit of 1 MiB";
            return Err(self.process.failure(Verdict::BadReply, detail));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(line);
        Reply::parse(&text).map_err(|error| {
            let detail = format!(
                "`{}` is not a message ({error}); print anything else to standard error",
                excerpt(text.trim())
            );
            self.process.failure(Verdict::BadReply, detail)
        })
    }
}
