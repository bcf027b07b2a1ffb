//! The move that a person is asking for.

use crate::run::Position;
use crate::scene::Key;

/// For how many ticks a turn that is not yet possible stays asked for.
const TICKS_A_KEY_LASTS: usize = 4;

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
            .take_if(|(_, since)| is_played || tick >= *since + TICKS_A_KEY_LASTS);
    }
}
