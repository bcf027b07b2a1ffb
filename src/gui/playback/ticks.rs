//! Time passing: when a tick is due, what is played in it, and when the agents are asked.

use std::time::Duration;

use bevy::prelude::*;

use super::side::{Side, Status};
use super::state::Playback;
use crate::ecs::{Decided, MazemindSystems, Play, Thinking};
use crate::gui::app::NoticeCommand;
use crate::scene::Effect;
use crate::search::record::Record;

/// How long a replay waits for the explanation of its next tick before it goes on without.
const EXPLANATION_TIMEOUT: Duration = Duration::from_millis(80);
const SECONDS_BEFORE_LOOPING: f32 = 3.0;

/// After these systems the boards have played this frame's tick.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaybackSystems;

pub fn plugin(app: &mut App) {
    let systems = (
        (receive_answers, pass_time).chain().before(MazemindSystems),
        (gather_highlights, ask_agents).after(MazemindSystems),
    );
    app.add_systems(Update, systems.in_set(PlaybackSystems));
}

fn receive_answers(mut playback: Playback, mut answers: MessageReader<Decided>) {
    for answer in answers.read() {
        let asked = |side: Side| side.entity == answer.board && side.thinking_progress().is_some();
        let Some(index) = playback.sides().position(asked) else {
            continue;
        };
        let mut side = playback.side_mut(index);
        if let Some(error) = answer.error.clone() {
            side.decisions.show(&side.board, None);
            playback.pause();
            playback.commands.trigger(NoticeCommand::Show(Err(error)));
        } else {
            side.decisions.status = Status::Answered(Box::new(answer.clone()));
        }
    }
}

fn pass_time(mut playback: Playback, time: Res<Time>) {
    playback.advance(time.delta_secs());
}

fn gather_highlights(mut playback: Playback) {
    for index in playback.indices() {
        let mut side = playback.side_mut(index);
        side.highlights.catch_up(side.board.run());
    }
    if playback.entities.len() > 1 {
        let runs = playback.runs();
        playback.difference.catch_up(&runs);
    }
}

fn ask_agents(mut playback: Playback) {
    let ticks = playback.start_fast_forward();
    for index in playback.indices() {
        let entity = playback.entities[index];
        let mut side = playback.side_mut(index);
        if !matches!(side.decisions.status, Status::Due) {
            continue;
        }
        if side.board.has_ended() && side.decisions.previous.is_some() {
            side.decisions.show(&side.board, None);
        } else {
            side.decisions.status = Status::Asked;
            let thinking = Thinking::explained().fast_forward(ticks);
            playback.commands.entity(entity).insert(thinking);
        }
    }
}

/// Where a side's next action comes from.
enum Move {
    Recorded(char),
    ByHand(char),
    Decided,
}

impl Playback<'_, '_> {
    /// Whether anything would change in the next frame without input.
    pub fn is_busy(&self) -> bool {
        let effects_end = 1.0 + Effect::LONGEST * self.pace();
        let has_effects = self.clock.motion.is_some_and(|motion| motion < effects_end);
        let goes_on = (self.clock.is_playing || self.clock.step_wanted) && self.is_ready();
        goes_on || has_effects || !self.has_thought() || self.is_replaying_search()
    }

    fn is_replaying_search(&self) -> bool {
        self.clock.is_playing && self.is_within_search()
    }

    fn is_ready(&self) -> bool {
        self.sides()
            .all(|side| side.has_ended() || self.next_move(side).is_some())
    }

    /// What the side plays next, or `None` if it has ended or must be waited for.
    fn next_move(&self, side: Side) -> Option<Move> {
        if let Some(action) = side.recorded_action() {
            let (waited, _) = side.thinking_progress().unwrap_or_default();
            let goes_on = side.has_thought() || waited > EXPLANATION_TIMEOUT;
            return goes_on.then_some(Move::Recorded(action));
        }
        if side.mover()?.is_human() {
            let idle = side.position().controls().idle_action();
            let asked = self.input.action(side.position());
            return asked.or(idle).map(Move::ByHand);
        }
        (side.has_thought() && side.decisions.next.is_some()).then_some(Move::Decided)
    }

    /// Lets `seconds` pass, and plays a tick if one is due.
    fn advance(&mut self, seconds: f32) {
        self.show_answers();
        let ticks = seconds * self.ticks_per_second();
        if let Some(motion) = &mut self.clock.motion {
            *motion += ticks;
        }
        if !self.clock.is_tick_due() {
            return;
        }
        let is_at_stop = self.clock.stop_at.is_some_and(|tick| self.tick() >= tick);
        if self.is_at_end() {
            self.wait_at_end();
        } else if self.has_thought() && self.is_replaying_search() {
            let rate = Record::steps_per_second(self.search_steps());
            let steps = seconds * rate * self.clock.multiple();
            self.search.step = self.search.step.map(|step| step + steps);
        } else if self.clock.is_playing && is_at_stop {
            // The scene stops only once this tick's search has arrived and been replayed.
            if self.has_thought() {
                self.clock.stop_at = None;
                self.pause();
            }
        } else if self.is_ready() {
            self.begin_tick(ticks);
        }
    }

    fn wait_at_end(&mut self) {
        self.clock.step_wanted = false;
        self.clock.is_playing &= self.clock.loops;
        let rest = SECONDS_BEFORE_LOOPING * self.ticks_per_second();
        if self.clock.is_playing && *self.clock.motion.get_or_insert(1.0) > rest {
            self.restart(|side| side.players());
        }
    }

    fn begin_tick(&mut self, ticks_per_frame: f32) {
        let mut has_motion = false;
        let mut played_by_hand = None;
        for index in self.indices() {
            let side = self.side(index);
            let entity = side.entity;
            // An agent that failed has no action, and ends its run without a tick.
            let (play, takes_tick) = match (self.next_move(side), &side.decisions.next) {
                (Some(Move::Recorded(action)), _) => (Play::new(entity, action), true),
                (Some(Move::ByHand(action)), _) => {
                    played_by_hand = Some(side.position().clone());
                    self.think_again(index);
                    (Play::new(entity, action), true)
                }
                (Some(Move::Decided), Some(next)) => (
                    Play::decision(entity, next.clone()),
                    next.action().is_some(),
                ),
                (Some(Move::Decided) | None, _) => continue,
            };
            let mut side = self.side_mut(index);
            let tick = side.board.position().tick() + usize::from(takes_tick);
            side.decisions.leave_position(&side.board, tick);
            self.commands.write_message(play);
            has_motion |= takes_tick;
        }
        if let Some(position) = played_by_hand {
            self.input.use_tick(&position);
        }
        if has_motion {
            self.clock.begin_tick(ticks_per_frame);
        }
        self.clock.step_wanted = false;
        self.search.reset(Some(0.0));
    }

    /// After a fast-forward this waits for every side, and jumps to where the slowest got.
    fn show_answers(&mut self) {
        if let Some(goal) = self.clock.goal {
            if self.sides().any(|side| side.thinking_progress().is_some()) {
                return;
            }
            self.clock.goal = None;
            let mut reached = self.nearest_played(goal);
            // The last tick is played and not jumped over, so that its effects are seen.
            if self.sides().all(|side| side.run().is_over()) {
                reached = reached.min(self.length().saturating_sub(1));
            }
            if reached > self.tick() {
                self.jump_to(reached);
            }
        }
        for index in self.indices() {
            let mut side = self.side_mut(index);
            side.decisions.show_answer(&side.board);
        }
    }

    /// Takes the clock's backlog, if every side is about to be asked. Returns the ticks to skip.
    fn start_fast_forward(&mut self) -> usize {
        let is_free = |side: Side| side.has_ended() || matches!(side.decisions.status, Status::Due);
        if self.clock.goal.is_some() || !self.sides().all(is_free) {
            return 0;
        }
        let mut ticks = self.clock.backlog as usize;
        self.clock.backlog = self.clock.backlog.fract();
        for side in self.sides().filter(|side| !side.run().is_over()) {
            // A side with a human in it can skip no further than its recording.
            let players = side.run().players_at(side.run().len());
            if players.iter().any(|player| player.agent.is_none()) {
                ticks = ticks.min(side.run().len() - side.position().tick());
            }
        }
        if let Some(stop) = self.clock.stop_at {
            ticks = ticks.min(stop.saturating_sub(self.tick()));
        }
        if ticks > 0 {
            self.clock.goal = Some(self.tick().saturating_add(ticks));
        }
        ticks
    }
}
