//! One run as it is being shown.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::Chronicle;
use crate::run::{Decision, Player, Position, Run};

pub struct Lane {
    pub run: Run,
    /// The position at the session's tick, or at the run's end if that is earlier.
    pub position: Position,
    /// Differs between any two lanes that have ever been, so that their entities are not mixed up.
    pub id: u64,
    pub chronicle: Chronicle,
    /// How long the latest decision took.
    pub thinking_time: Duration,
    /// The agent that last decided here, which may have left no other trace in the run.
    pub(super) relieved: Option<Player>,
    /// The decision made in `position`.
    pub(super) decision: Option<Decision>,
    /// The decision that led to `position`.
    pub(super) previous: Option<Decision>,
}

impl Lane {
    pub(super) fn new(run: Run, tick: usize) -> Self {
        static LANES_MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            position: run.position_at(tick),
            relieved: run
                .players_at(tick)
                .into_iter()
                .find(|player| player.agent.is_some()),
            run,
            id: LANES_MADE.fetch_add(1, Ordering::Relaxed),
            chronicle: Chronicle::default(),
            thinking_time: Duration::ZERO,
            decision: None,
            previous: None,
        }
    }

    /// The player in each seat now.
    pub fn players(&self) -> Vec<Player> {
        self.run.players_at(self.position.tick())
    }

    /// Who is to move, unless the run ends here.
    pub fn mover(&self) -> Option<&Player> {
        (!self.has_ended()).then(|| {
            self.run
                .player_at(self.position.player(), self.position.tick())
        })
    }

    /// The seat that the take-over key is about: a person's if there is one, or else the mover's.
    pub fn seat_at_hand(&self) -> usize {
        self.players()
            .iter()
            .position(Player::is_human)
            .unwrap_or(self.position.player())
    }

    /// Whether the run ends at the tick being shown.
    pub fn has_ended(&self) -> bool {
        self.position.tick() == self.run.len() && self.run.is_over()
    }

    /// Whether the next action has been played before.
    pub fn is_in_the_past(&self) -> bool {
        self.position.tick() < self.run.len()
    }

    pub(super) fn move_to(&mut self, tick: usize) {
        let tick = tick.min(self.run.len());
        if tick == self.position.tick() {
            return;
        }
        if tick == self.position.tick() + 1 {
            self.position.step(self.run.ticks()[tick - 1].action);
        } else {
            self.position = self.run.position_at(tick);
        }
        self.previous = self
            .decision
            .take()
            .filter(|decision| decision.tick + 1 == tick);
    }

    pub(super) fn cut_here(&mut self) {
        self.run = self.run.branch(self.position.tick());
        self.chronicle = Chronicle::default();
    }
}
