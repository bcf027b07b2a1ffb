//! The steps that led to a state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::Poke;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Step {
    /// A tick whose random numbers come from this sample's seed.
    Sampled(char, i64),
    /// A tick with the game's own random numbers.
    Played(char),
    /// A tick with these random numbers.
    Rolled(char, Box<[u32]>),
    /// One mover's part of a round of the Berkeley game.
    Moved(char, usize),
    /// A change that the user made to the world.
    Poked(Box<Poke>),
    /// From here on, the run's tick limit does not end the game.
    Unlimited,
}

/// A linked list, the latest step first, so that states share what they have in common. A search
/// extends one at every node, and `rpds`'s list would take two allocations to this one's one.
#[derive(Clone, Default)]
pub(super) struct History(Option<Arc<(Step, History)>>);

impl History {
    pub fn followed_by(&self, step: Step) -> Self {
        Self(Some(Arc::new((step, self.clone()))))
    }

    /// The earliest first.
    pub fn steps(&self) -> Vec<&Step> {
        let mut steps = Vec::new();
        let mut rest = self;
        while let Some((step, earlier)) = rest.0.as_deref() {
            steps.push(step);
            rest = earlier;
        }
        steps.reverse();
        steps
    }
}

/// The usual drop would recurse once for each step, and overflow the stack.
impl Drop for History {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
