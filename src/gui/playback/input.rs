//! The move that a human player is asking for.

use crate::run::Position;
use crate::scene::Key;

/// Input buffering: a key whose move is not yet legal is remembered for this many ticks.
const KEY_BUFFER_TICKS: usize = 4;

#[derive(Clone, Copy)]
pub enum MoveRequest {
    Key(Key),
    Action(char),
}

#[derive(Default)]
pub struct Input {
    /// The latest key or click, and the tick at which it came.
    pub latest: Option<(MoveRequest, usize)>,
    /// The arrow that is being held down.
    pub held: Option<Key>,
}

impl Input {
    /// The action asked for, if it is legal in `position`.
    pub fn action(&self, position: &Position) -> Option<char> {
        let controls = position.controls();
        // Where the game waits for each move, holding a key would make far too many.
        let held = self.held.filter(|_| controls.idle_action().is_some());
        let latest = self.latest.map(|(request, _)| request);
        let action = match latest.or(held.map(MoveRequest::Key))? {
            MoveRequest::Key(key) => controls.steer(key)?,
            MoveRequest::Action(action) => action,
        };
        position.actions().contains(&action).then_some(action)
    }

    /// Forgets the latest request once it has been played, or has waited too long to become legal.
    pub fn expire(&mut self, tick: usize, is_played: bool) {
        self.latest
            .take_if(|(_, since)| is_played || tick >= *since + KEY_BUFFER_TICKS);
    }
}
