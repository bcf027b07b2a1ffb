//! A side: one run as it is being shown. It is a [`Board`] entity with a few more components.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::highlights::Highlights;
use crate::ecs::{Board, Decided, Thinking};
use crate::model::Outcome;
use crate::model::text::grouped;
use crate::run::{Decision, Inspection, Player, Position, Scoreboard, decision_overlays};
use crate::scene::Overlay;
use crate::search::record::Record;

/// The decisions that a side shows, and how far its agents have got with the next.
#[derive(Component, Default)]
#[require(Highlights)]
pub struct Decisions {
    pub(super) status: Status,
    /// The decision made in the board's position.
    pub(super) next: Option<Decision>,
    /// The decision that led to the board's position.
    pub(super) previous: Option<Decision>,
    /// Where the board was before its position, for drawing `previous` on.
    previous_position: Option<Position>,
    /// By seat, the agent that a human last took over from. If it had not played yet, or the game
    /// has been restarted since, the run does not mention it.
    pub(super) displaced: BTreeMap<usize, Player>,
    /// How long the latest decision took.
    pub time: Duration,
}

#[derive(Default)]
pub enum Status {
    /// The agents must be asked. An answer that arrives now is stale, and is ignored.
    #[default]
    Due,
    Asked,
    /// The answer is in. After a fast-forward it is for a tick that the board has yet to reach.
    Answered(Box<Decided>),
    /// The decision on show is for this tick and these players.
    Shown,
}

/// A side's search at the step being shown. `search/inspection.rs` keeps it up to date.
#[derive(Component)]
pub struct ShownSearch(pub Inspection);

/// The components of one side, borrowed for reading. It dereferences to its [`Board`].
#[derive(Clone, Copy, Deref)]
pub struct Side<'a> {
    #[deref]
    pub(super) board: &'a Board,
    pub(super) thinking: Option<&'a Thinking>,
    pub decisions: &'a Decisions,
    pub highlights: &'a Highlights,
    /// The search in the panel, which may be that of the tick before.
    pub inspection: Option<&'a Inspection>,
    pub entity: Entity,
    pub index: usize,
    /// Its letter, while there are several sides.
    pub name: Option<&'static str>,
    /// How far its pieces have moved through the last tick, from 0 to 1.
    pub motion: f32,
    pub is_playing: bool,
}

impl<'a> Side<'a> {
    /// The player in each seat now.
    pub fn players(self) -> Vec<Player> {
        self.run().players_at(self.position().tick())
    }

    pub fn is_humans_move(self) -> bool {
        self.mover().is_some_and(Player::is_human)
    }

    /// What to tell a person for whom the game is waiting.
    pub fn prompt(self) -> Option<&'static str> {
        if !self.is_humans_move() || self.recorded_action().is_some() {
            None
        } else if !self.is_playing && self.position().is_real_time() {
            Some("Press an arrow to play")
        } else {
            (self.players().len() > 1).then_some("Your move")
        }
    }

    /// Whether a human has just won a game for one player.
    pub fn is_won_by_hand(self) -> bool {
        let is_alone = matches!(&self.players()[..], [player] if player.is_human());
        is_alone && self.position().outcome() == Some(Outcome::Win)
    }

    /// `text`, after the side's letter if it has one.
    pub fn labelled(self, text: &str) -> String {
        match self.name {
            Some(name) => format!("{name}: {text}"),
            None => text.to_owned(),
        }
    }

    pub fn has_thought(self) -> bool {
        matches!(self.decisions.status, Status::Shown)
    }

    /// How long the agents have been thinking, and the states evaluated in the present decision.
    pub fn thinking_progress(self) -> Option<(Duration, u64)> {
        let is_asked = matches!(self.decisions.status, Status::Asked);
        is_asked.then(|| self.thinking.map(Thinking::progress).unwrap_or_default())
    }

    /// What to say while a decision takes long.
    pub fn thinking_notice(self) -> Option<String> {
        // For a quicker decision the notice would only flicker.
        const NOTICEABLE: Duration = Duration::from_millis(150);
        let (age, states) = self.thinking_progress()?;
        (age > NOTICEABLE).then(|| format!("Thinking… {} states", grouped(states)))
    }

    /// The search made in the board's position.
    pub fn record(self) -> Option<&'a Record> {
        self.decisions.next.as_ref()?.trace()?.search.as_deref()
    }

    /// The decision to explain: the one being carried out, or at rest the next, or else the last.
    pub fn decision(self) -> Option<&'a Decision> {
        self.drawn_decision().or(self.decisions.previous.as_ref())
    }

    /// The search behind [`Side::decision`], with that decision's tick.
    pub fn search(self) -> Option<(usize, &'a Arc<Record>)> {
        let decision = self.decision()?;
        Some((decision.tick, decision.trace()?.search.as_ref()?))
    }

    /// The position whose marks are drawn, with the decision made in it. As in an export, both stay
    /// while the pieces carry the decision out.
    fn drawn(self) -> (&'a Position, Option<&'a Decision>) {
        // In play they also stay during a short wait for the next one, or overlays would flicker.
        let is_waiting = self.is_playing && !self.has_thought() && self.thinking_notice().is_none();
        if let Some(position) = &self.decisions.previous_position
            && let Some(decision) = &self.decisions.previous
            && position.tick() == decision.tick
            && (self.motion < 1.0 || is_waiting)
        {
            return (position, Some(decision));
        }
        (self.board.position(), self.decisions.next.as_ref())
    }

    pub fn drawn_decision(self) -> Option<&'a Decision> {
        self.drawn().1
    }

    /// The search that is drawn on the board.
    pub fn drawn_search(self) -> Option<&'a Inspection> {
        let record = self.drawn_decision()?.trace()?.search.as_ref()?;
        self.inspection
            .filter(|shown| Arc::ptr_eq(&shown.record, record))
    }

    /// The position that is drawn on the board, which during a search may be that of a node.
    pub fn drawn_position(self) -> &'a Position {
        let of_node = self
            .drawn_search()
            .and_then(|shown| shown.position.as_ref());
        of_node.unwrap_or(self.drawn().0)
    }

    /// The overlays of the decision that is drawn on the board.
    pub fn decision_overlays(self) -> impl Iterator<Item = &'a Overlay> {
        let trace = self.drawn_decision().and_then(Decision::trace).into_iter();
        trace.flat_map(move |trace| decision_overlays(trace, self.drawn_search()))
    }

    pub fn scoreboard(self) -> Scoreboard {
        let (position, decision) = self.drawn();
        let answer = decision.and_then(|decision| decision.answer.as_ref().ok());
        let states = answer.map_or(0, |answer| answer.states);
        self.run().scoreboard(position, states, self.drawn_search())
    }
}

impl Decisions {
    pub(super) fn new(displaced: BTreeMap<usize, Player>) -> Self {
        Self {
            displaced,
            ..default()
        }
    }

    /// Call this just before `board` goes to `tick`.
    pub(super) fn leave_position(&mut self, board: &Board, tick: usize) {
        let played = self.next.take().filter(|next| next.tick + 1 == tick);
        self.previous = played.map(without_large_record);
        self.previous_position = Some(board.position().clone());
        if matches!(self.status, Status::Shown) {
            self.status = Status::Due;
        }
    }

    /// Shows the answer that is in, or asks again if it is for another tick.
    pub(super) fn show_answer(&mut self, board: &Board) {
        let status = std::mem::replace(&mut self.status, Status::Due);
        let Status::Answered(answer) = status else {
            self.status = status;
            return;
        };
        let tick = board.position().tick();
        let decided_at = answer.decision.as_ref().map(|decision| decision.tick);
        if answer.tick == tick || decided_at == Some(tick) {
            self.time = decided_at.map_or(self.time, |_| answer.time);
            self.show(board, answer.decision);
        }
    }

    pub(super) fn show(&mut self, board: &Board, decision: Option<Decision>) {
        self.status = Status::Shown;
        if board.mover().is_none() {
            self.next = None;
            self.previous = decision.or(self.previous.take());
            return;
        }
        self.next = decision;
    }
}

/// A past search is shown only while the pieces move, so a huge one is not worth its memory.
fn without_large_record(mut decision: Decision) -> Decision {
    const MOST_STEPS_KEPT: u32 = 200_000;
    if let Ok(answer) = &mut decision.answer
        && let Some(trace) = &mut answer.report.trace
    {
        trace
            .search
            .take_if(|record| record.last_step() > MOST_STEPS_KEPT);
    }
    decision
}
