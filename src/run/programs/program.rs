//! A program as an agent.
//!
//! A process cannot be cloned as a built-in agent can. So the agent's memory is only a handle to an
//! idle process, valid for one turn. A clone with a stale handle, as in a branch, starts a new
//! process and sends it the history.

use std::sync::Arc;

use super::conversation::Conversation;
use super::idle::{self, Handle};
use super::launch::Launch;
use crate::run::{Answer, AnyAgent, End, Failure, Question};

#[derive(Clone)]
pub struct Program {
    launch: Result<Arc<Launch>, Failure>,
    handle: Option<Handle>,
    wants_changes: bool,
}

impl Program {
    /// Given a failure, it never starts, and loses with that failure.
    pub fn new(launch: Result<Launch, Failure>, wants_changes: bool) -> Self {
        Self {
            launch: launch.map(Arc::new),
            handle: None,
            wants_changes,
        }
    }
}

impl AnyAgent for Program {
    fn duplicate(&self) -> Arc<dyn AnyAgent> {
        Arc::new(self.clone())
    }

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        let launch = self.launch.clone()?;
        let mut conversation = match self.handle.take().and_then(idle::take) {
            Some(conversation) => conversation,
            None => {
                let (settings, progress) = (question.settings, question.progress);
                Conversation::open(&launch, question.conditions, settings, progress)?.0
            }
        };
        let answer = conversation.ask(question)?;
        self.handle = Some(idle::store(conversation, &question.owner));
        Ok(answer)
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn accepts_pokes(&self) -> bool {
        self.wants_changes
    }

    fn retire(&self, end: &End<'_>) {
        if let Ok(launch) = &self.launch
            && let Some(conversation) = self.handle.and_then(idle::take)
        {
            conversation.close(launch, Some(end));
        }
    }
}
