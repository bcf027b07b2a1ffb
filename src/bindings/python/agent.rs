//! An agent that calls a Python function. It may not be deterministic, so the run stores its
//! explanations, as for an external agent.

use std::sync::Arc;

use rpds::VectorSync;

use super::history::Step;
use super::{Game, State};
use crate::model::Error;
use crate::params::Settings;
use crate::run::programs::{Declaration, Reply, declared_params, receive_search};
use crate::run::{Answer, AnyAgent, End, Failure, Player, Question, SetupData, Tick, Verdict};
use crate::search::record::reported::Receiver;

/// Takes a state, the parameters as a JSON object, and whether its search is wanted. It returns the
/// protocol's `search` messages and then its `act`, one on each line, or `None` if Python raised an
/// exception. It is also called with the final state, and that answer is ignored.
pub type Callback = Arc<dyn Fn(State, String, bool) -> Option<String> + Send + Sync>;

/// A [`Callback`] with its name and its parameters.
pub struct CallbackAgent(pub(super) Player);

impl CallbackAgent {
    /// `parameters` is a JSON list, as in the protocol's `ready` message.
    pub fn new(name: &str, parameters: &str, callback: Callback) -> Result<Self, Error> {
        let declarations: Vec<Declaration> =
            serde_json::from_str(parameters).map_err(|error| Error::new(error.to_string()))?;
        let params = declared_params(&declarations, &[]).map_err(Error::new)?;
        Ok(Self(Player {
            name: name.to_owned(),
            about: "A Python function.".to_owned(),
            settings: Settings::new(params),
            agent: Some(Arc::new(Caller {
                callback,
                state: None,
            })),
        }))
    }
}

#[derive(Clone)]
struct Caller {
    callback: Callback,
    /// The state of its last turn, from which the next one's is played.
    state: Option<State>,
}

impl Caller {
    fn catch_up(&mut self, question: &Question<'_>) -> Result<State, Error> {
        let state = match self.state.take() {
            Some(state) => state,
            None => State::start(&Game::from_data(SetupData::of(question.conditions))?),
        };
        let state = played_on(state, question.ticks, question.position.tick())?;
        self.state = Some(state.clone());
        Ok(state)
    }
}

/// `state` after the run's actions up to the tick `until`.
fn played_on(mut state: State, ticks: &VectorSync<Tick>, until: usize) -> Result<State, Error> {
    for tick in state.position().tick()..until {
        state = state.after(Step::Played(ticks[tick].action))?;
    }
    Ok(state)
}

impl AnyAgent for Caller {
    fn duplicate(&self) -> Arc<dyn AnyAgent> {
        Arc::new(self.clone())
    }

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        let state = self
            .catch_up(question)
            .map_err(|error| Failure::new(Verdict::DidNotStart, error.to_string()))?;
        let parameters = question.settings.to_json().to_string();
        let said = (self.callback)(state, parameters, question.watched);
        let said = said.ok_or_else(|| Failure::new(Verdict::Crashed, "it raised an exception"))?;
        let (messages, act) = said.rsplit_once('\n').unwrap_or(("", &said));
        let mut search = Receiver::new(question.position.picture().size());
        for message in messages.lines() {
            receive_search(message.as_bytes(), &mut search);
        }
        match Reply::parse(act) {
            Ok(Reply::Act(chosen)) => chosen.answer(question, 0, search, String::new()),
            Ok(_) => Err(Failure::new(Verdict::BadReply, "it must give a move")),
            Err(error) => Err(Failure::new(Verdict::BadReply, error.to_string())),
        }
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn retire(&self, end: &End<'_>) {
        if let Some(state) = self.state.clone()
            && let Ok(last) = played_on(state, end.ticks, end.position.tick())
            && last.position().outcome().is_some()
        {
            (self.callback)(last, "{}".to_owned(), false);
        }
    }
}
