//! An agent with its type erased, the question that it is asked and its answer.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, VectorSync};
use serde::{Deserialize, Serialize};

use super::{Failure, Position, Remarks, Tick, Verdict, panic_message};
use crate::agent::{Agent, Report, Trace, Turn};
use crate::model::{Dice, Game, Level, Poke, Stream};
use crate::params::Settings;
use crate::search::Progress;

/// An agent and its memory, for any game.
pub trait AnyAgent: Send + Sync {
    fn duplicate(&self) -> Arc<dyn AnyAgent>;

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure>;

    /// Whether the agent is deterministic. If not, its explanations are stored in the run.
    fn is_repeatable(&self) -> bool {
        true
    }

    /// Whether it can play on in a world that the user has changed.
    fn accepts_pokes(&self) -> bool {
        self.is_repeatable()
    }

    /// Whether a decision can depend on its earlier ones.
    fn has_memory(&self) -> bool {
        true
    }

    /// Releases outside resources, such as a child process, when the game ends.
    fn retire(&self, _end: &End<'_>) {}
}

/// What an agent may be told of the game that it is in.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub game: &'static str,
    /// Each action's letter and name.
    pub actions: &'a [(char, &'static str)],
    pub level: &'a Level,
    pub rules: &'a Settings,
    pub seed: i64,
    pub max_ticks: usize,
    pub start: &'a Position,
    pub plain_rules: &'static [(&'static str, &'static str)],
}

/// How a run ended.
pub struct End<'a> {
    pub ticks: &'a VectorSync<Tick>,
    pub poked: &'a Poked,
    pub position: &'a Position,
    pub has_failed: bool,
}

/// By tick, what the user changed before that tick's decision, and the position that it left.
pub type Poked = RedBlackTreeMapSync<usize, (Vec<Poke>, Position)>;

/// What an agent is asked for one decision.
pub struct Question<'a> {
    pub conditions: Conditions<'a>,
    /// The run's ticks. Those before the position's are its history.
    pub ticks: &'a VectorSync<Tick>,
    pub poked: &'a Poked,
    /// Identifies a run and its branches. A `Weak` to it tells when all of them have been dropped.
    pub owner: Arc<dyn Any + Send + Sync>,
    pub position: &'a Position,
    pub settings: &'a Settings,
    /// Whether the decision's explanation and its search are wanted.
    pub watched: bool,
    /// The most nodes that the record of that search takes.
    pub record_capacity: usize,
    pub progress: &'a Progress,
}

impl Question<'_> {
    /// This decision's random number generator, which is independent of the game's.
    pub fn dice(&self) -> Dice {
        Dice::stream(self.conditions.seed, Stream::Decision(self.position.tick()))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answer {
    pub action: char,
    pub states: u64,
    pub report: Report,
    pub remarks: Option<Arc<Remarks>>,
    /// Whether the agent drew random numbers, so that another seed might have changed its action.
    pub is_seeded: bool,
}

pub(super) fn erase<G: Game>(agent: impl Agent<G>) -> Arc<dyn AnyAgent> {
    Arc::new(Typed(agent, PhantomData))
}

struct Typed<A, G>(A, PhantomData<G>);

impl<G: Game, A: Agent<G>> AnyAgent for Typed<A, G> {
    fn duplicate(&self) -> Arc<dyn AnyAgent> {
        Arc::new(Self(self.0.clone(), PhantomData))
    }

    /// An agent remembers things in its own fields, so a zero-sized type has no memory.
    fn has_memory(&self) -> bool {
        size_of::<A>() > 0
    }

    fn decide(&mut self, question: &Question<'_>) -> Result<Answer, Failure> {
        let (game, state) = question
            .position
            .typed::<G>()
            .expect("an agent is registered for its own game");
        let (dice, progress) = (question.dice(), question.progress.clone());
        let mut turn = Turn::new(game, state, question.settings, dice, progress);
        turn.report.trace = question.watched.then(Trace::default);
        turn.record_capacity = question.record_capacity;
        // A panic in a user's agent loses its game, but must not end the window or the sweep.
        let action =
            catch_unwind(AssertUnwindSafe(|| self.0.decide(&mut turn))).map_err(|panic| {
                let detail = format!("the agent panicked: {}", panic_message(&*panic));
                Failure::new(Verdict::Crashed, detail)
            })?;
        if !game.actions(state).contains(&action) {
            return Err(Failure::new(
                Verdict::IllegalAction,
                format!("the agent played `{}`", G::letter(action)),
            ));
        }
        if turn.budget.is_exhausted() {
            turn.warn(
                "The search ran out of its budget and played its best so far. \
                 Raise `budget` to let it finish.",
            );
        }
        let is_seeded = turn.dice != question.dice();
        Ok(Answer {
            action: G::letter(action),
            states: turn.budget.spent(),
            report: turn.report,
            remarks: None,
            is_seeded,
        })
    }
}
