//! An agent's answer, with the memory that it leaves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, AnyAgent, Failure};
use crate::agent::Trace;

/// An agent's answer at some tick, with its memory afterwards.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    /// The number of actions played before it.
    pub tick: usize,
    pub(crate) answer: Result<Answer, Failure>,
    /// `None` for a person's move, a recorded move, or a decision that was deserialised.
    #[serde(skip)]
    pub(super) memory: Option<Memory>,
}

/// What the agents know before the decision at `tick`.
#[derive(Clone, Default)]
pub(super) struct Memory {
    pub tick: usize,
    /// Keyed by seat and name, so that an agent keeps its memory while another player takes over.
    pub agents: Vec<(usize, String, Arc<dyn AnyAgent>)>,
    pub work_since_snapshot: u64,
}

impl Decision {
    /// The letter of the action chosen, unless the agent failed.
    pub fn action(&self) -> Option<char> {
        Some(self.answer.as_ref().ok()?.action)
    }

    /// The agent's explanation, if it was asked for one.
    pub fn trace(&self) -> Option<&Trace> {
        self.answer.as_ref().ok()?.report.trace.as_ref()
    }

    /// An action that no agent chose.
    pub(crate) fn by_hand(tick: usize, action: char) -> Self {
        Self {
            tick,
            answer: Ok(Answer {
                action,
                ..Answer::default()
            }),
            memory: None,
        }
    }
}
