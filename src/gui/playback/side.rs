//! One run as it is being shown.
//!
//! Its board plays the ticks. The side holds a copy of the board's run and position, which a
//! command changes at once, so that the next command meets the result; the board follows in
//! `Update`.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::Entity;

use super::highlights::Highlights;
use crate::agent::Trace;
use crate::ecs::tasks::Thought;
use crate::model::text::grouped;
use crate::run::{Decision, Player, Position, Run};
use crate::search::record::Record;

pub struct Side {
    pub run: Run,
    /// The position at the playback's tick, or at the run's end if that is earlier.
    pub position: Position,
    pub highlights: Highlights,
    /// How long the latest decision took.
    pub thinking_time: Duration,
    pub(super) link: BoardLink,
    pub(super) thinking: Thinking,
    /// The agent that last decided here, which may have left no other trace in the run.
    pub(super) last_agent: Option<Player>,
    /// The decision made in `position`.
    pub(super) decision: Option<Decision>,
    /// The decision that led to `position`.
    pub(super) previous: Option<Decision>,
    /// The position that the side stood at before `position`.
    pub(super) previous_position: Option<Position>,
}

/// A side's board, and what it has yet to be told.
#[derive(Default)]
pub struct BoardLink {
    pub entity: Option<Entity>,
    pub needs_restore: bool,
    pub to_play: Option<Move>,
}

#[derive(Clone, Copy)]
pub enum Move {
    Recorded(char),
    ByHand(char),
    Decided,
}

pub enum Thinking {
    /// The agents have yet to be asked about this run. An answer that comes now is about another.
    Due,
    Asked {
        age: Duration,
        states: u64,
    },
    /// The answer is in, and may be for a tick that the playback has yet to reach.
    Answered(Arc<Thought>),
    /// The decision on show is for this tick and these players.
    Done,
}

impl Side {
    pub(super) fn new(run: Run, tick: usize) -> Self {
        let mut players = run.players_at(tick).into_iter();
        Self {
            position: run.position_at(tick),
            last_agent: players.find(|player| player.agent.is_some()),
            run,
            highlights: Highlights::default(),
            thinking_time: Duration::ZERO,
            link: BoardLink::default(),
            thinking: Thinking::Due,
            decision: None,
            previous: None,
            previous_position: None,
        }
    }

    /// The side's board, from the frame after the side was made.
    pub fn board(&self) -> Option<Entity> {
        self.link.entity
    }

    /// The player in each seat now.
    pub fn players(&self) -> Vec<Player> {
        self.run.players_at(self.position.tick())
    }

    /// Who is to move, unless the run ends here.
    pub fn mover(&self) -> Option<&Player> {
        if self.has_ended() {
            return None;
        }
        Some(
            self.run
                .player_at(self.position.player(), self.position.tick()),
        )
    }

    pub fn is_persons_move(&self) -> bool {
        self.mover().is_some_and(Player::is_human)
    }

    /// Whether the run ends at the tick being shown.
    pub fn has_ended(&self) -> bool {
        self.position.tick() == self.run.len() && self.run.is_over()
    }

    /// The next action, if it has been played before.
    pub fn recorded_action(&self) -> Option<char> {
        let tick = self.run.ticks().get(self.position.tick())?;
        Some(tick.action)
    }

    /// The search made in `position`.
    pub fn record(&self) -> Option<&Record> {
        trace_of(self.decision.as_ref()?)?.search.as_deref()
    }

    pub fn has_thought(&self) -> bool {
        matches!(self.thinking, Thinking::Done)
    }

    /// How long the agents have been at the present decision, and the states evaluated in it.
    pub fn thinking_progress(&self) -> Option<(Duration, u64)> {
        match self.thinking {
            Thinking::Asked { age, states } => Some((age, states)),
            _ => None,
        }
    }

    /// What to say while a decision takes long.
    pub fn thinking_notice(&self) -> Option<String> {
        // A quicker one would only make the notice flicker.
        const NOTICEABLE: Duration = Duration::from_millis(150);
        let (_, states) = self
            .thinking_progress()
            .filter(|(age, _)| *age > NOTICEABLE)?;
        Some(format!("Thinking… {} states", grouped(states)))
    }

    /// Call this after any change to the run.
    pub(super) fn mark_changed(&mut self) {
        self.link.needs_restore = true;
        self.thinking = Thinking::Due;
    }

    pub(super) fn jump_to(&mut self, tick: usize) {
        let tick = tick.min(self.run.len());
        if tick != self.position.tick() {
            self.stand_at(self.run.position_at(tick));
            self.link.needs_restore = true;
        }
    }

    pub(super) fn stand_at(&mut self, position: Position) {
        let decision = self.decision.take();
        self.previous = decision
            .filter(|decision| decision.tick + 1 == position.tick())
            .map(without_large_record);
        self.previous_position = Some(std::mem::replace(&mut self.position, position));
        if self.has_thought() {
            self.thinking = Thinking::Due;
        }
    }

    /// Shows the answer that is in if it is for this tick, and otherwise has the agents asked
    /// again.
    pub(super) fn show_answer(&mut self) {
        let Thinking::Answered(thought) = &self.thinking else {
            return;
        };
        let tick = self.position.tick();
        let decision = thought.decision.as_ref();
        if thought.tick != tick && decision.is_none_or(|decision| decision.tick != tick) {
            self.thinking = Thinking::Due;
            return;
        }
        if decision.is_some() {
            self.thinking_time = thought.time;
        }
        self.show_decision(decision.cloned());
    }

    pub(super) fn show_decision(&mut self, decision: Option<Decision>) {
        self.thinking = Thinking::Done;
        if self.has_ended() {
            self.decision = None;
            self.previous = decision.or(self.previous.take());
            return;
        }
        if let Some(agent) = self.mover().filter(|mover| mover.agent.is_some()) {
            self.last_agent = Some(agent.clone());
        }
        self.decision = decision;
    }
}

pub fn trace_of(decision: &Decision) -> Option<&Trace> {
    decision.answer.as_ref().ok()?.report.trace.as_ref()
}

/// A past search is shown only while the pieces move, which is not worth a hundred megabytes.
fn without_large_record(mut decision: Decision) -> Decision {
    const MOST_STEPS_KEPT: u32 = 200_000;
    if let Ok(answer) = &mut decision.answer
        && let Some(trace) = &mut answer.report.trace
        && trace
            .search
            .as_ref()
            .is_some_and(|record| record.last_step() > MOST_STEPS_KEPT)
    {
        trace.search = None;
    }
    decision
}
