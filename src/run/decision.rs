//! An agent's answer, with the memory that it leaves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, AnyAgent, Failure};

/// An agent's answer at some tick, with its memory afterwards.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    pub tick: usize,
    pub answer: Result<Answer, Failure>,
    /// A person has none, nor has the record of an agent, nor a decision that was sent as data.
    #[serde(skip)]
    pub(super) memory: Option<Memory>,
}

/// What the agents know before the decision at `tick`.
#[derive(Clone, Default)]
pub(super) struct Memory {
    pub tick: usize,
    /// By seat and name, so that an agent which gets the controls back has forgotten nothing.
    pub agents: Vec<(usize, String, Arc<dyn AnyAgent>)>,
    pub work_since_snapshot: u64,
}

impl Decision {
    /// An action that no agent chose.
    pub fn by_hand(tick: usize, action: char) -> Self {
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
