//! A program as an agent.
//!
//! A program cannot be copied as a built-in agent's memory is. So the memory holds only a handle
//! to an idle program, good for one turn. A copy with an old handle, as in a branch, gets a fresh
//! program that is sent the history.

use std::sync::Arc;

use super::conversation::Conversation;
use super::idle::{self, Handle};
use super::launch::Launch;
use crate::run::{Answer, AnyAgent, End, Failure, Question};

#[derive(Clone)]
pub struct Program {
    launch: Result<Arc<Launch>, Failure>,
    handle: Option<Handle>,
}

impl Program {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch: Ok(Arc::new(launch)),
            handle: None,
        }
    }

    /// A program that never starts, and loses with `failure`.
    pub fn failing(failure: Failure) -> Self {
        Self {
            launch: Err(failure),
            handle: None,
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
                let (conversation, _declared) = Conversation::open(
                    &launch,
                    question.conditions,
                    question.settings,
                    question.progress,
                )?;
                conversation
            }
        };
        let answer = conversation.ask(question)?;
        self.handle = Some(idle::store(conversation, &question.owner));
        Ok(answer)
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn retire(&self, end: &End<'_>) {
        if let Ok(launch) = &self.launch
            && let Some(conversation) = self.handle.and_then(idle::take)
        {
            conversation.close(launch, Some(end));
        }
    }
}
