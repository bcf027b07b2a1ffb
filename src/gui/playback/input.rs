//! The moves that a human player is asking for.

use std::collections::VecDeque;

use crate::model::Direction;
use crate::run::Position;
use crate::scene::Key;

/// Input buffering: a key whose move is not yet legal is remembered for this many ticks.
const KEY_BUFFER_TICKS: usize = 4;
/// More would have the avatar walk on long after the last press.
const MOST_WAITING: usize = 3;

#[derive(Clone, Copy)]
pub enum MoveRequest {
    /// If its move only turns the avatar, it is played again, to step.
    Key(Key),
    /// Its move is played only if it does no more than turn the avatar, where a game has such moves.
    Turn(Key),
    Action(char),
}

#[derive(Default)]
pub struct Input {
    /// The keys and clicks that have yet to be played, each with the tick at which it came.
    waiting: VecDeque<(MoveRequest, usize)>,
    /// The arrow that is being held down.
    pub held: Option<Key>,
    /// The same on the touch pad.
    pub touched: Option<Key>,
}

impl MoveRequest {
    /// Its action, if that is legal in `position`.
    fn action(self, position: &Position) -> Option<char> {
        let controls = position.controls();
        let action = match self {
            Self::Key(key) => controls.steer(key)?,
            Self::Turn(key) => {
                let turns = |key| {
                    controls
                        .steer(key)
                        .is_some_and(|action| controls.only_turns(action))
                };
                let can_turn = Direction::ALL.into_iter().any(|way| turns(Key::Arrow(way)));
                controls.steer(key).filter(|_| turns(key) || !can_turn)?
            }
            Self::Action(action) => action,
        };
        position.actions().contains(&action).then_some(action)
    }
}

impl Input {
    pub fn add(&mut self, request: MoveRequest, position: &Position) {
        // The new request replaces one that is waiting to become legal, or that would change nothing.
        let idle = position.controls().idle_action();
        let is_replaced = |&(first, _): &(MoveRequest, usize)| {
            first
                .action(position)
                .is_none_or(|action| Some(action) == idle)
        };
        while self.waiting.front().is_some_and(is_replaced) {
            self.waiting.pop_front();
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back((request, position.tick()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// The action asked for, if it is legal in `position`.
    pub fn action(&self, position: &Position) -> Option<char> {
        let mut requests = self.waiting.iter().map(|(request, _)| *request);
        if position.is_real_time() {
            requests
                .next()
                .or(self.held.or(self.touched).map(MoveRequest::Key))?
                .action(position)
        } else {
            // This game waits for each move, so one that is not legal now never will be.
            requests.find_map(|request| request.action(position))
        }
    }

    /// Call this as the human's tick in `position` is played. It forgets the first request if that
    /// has been carried out, or has waited too long to become legal.
    pub fn use_tick(&mut self, position: &Position) {
        let is_illegal = |(request, _): &(MoveRequest, usize)| request.action(position).is_none();
        while !position.is_real_time() && self.waiting.front().is_some_and(is_illegal) {
            self.waiting.pop_front();
        }
        let Some(&(request, since)) = self.waiting.front() else {
            return;
        };
        let is_over = match (request, request.action(position)) {
            (MoveRequest::Key(_), Some(action)) => !position.controls().only_turns(action),
            (MoveRequest::Turn(_), _) | (_, Some(_)) => true,
            (_, None) => position.tick() >= since + KEY_BUFFER_TICKS,
        };
        if is_over {
            self.waiting.pop_front();
        }
    }
}
