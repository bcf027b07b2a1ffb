//! The move that a person is asking for.

use crate::run::Position;
use crate::scene::Key;

/// For how many ticks a turn that is not yet possible stays asked for.
const TICKS_A_KEY_LASTS: usize = 4;

#[derive(Clone, Copy)]
pub enum Request {
    Key(Key),
    Action(char),
}

#[derive(Default)]
pub struct Input {
    /// The latest key or click, and the tick at which it came.
    pub latest: Option<(Request, usize)>,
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
        let action = match latest.or(held.map(Request::Key))? {
            Request::Key(key) => controls.steer(key)?,
            Request::Action(action) => action,
        };
        position.actions().contains(&action).then_some(action)
    }

    pub fn expire(&mut self, tick: usize) {
        if self
            .latest
            .is_some_and(|(_, since)| tick >= since + TICKS_A_KEY_LASTS)
        {
            self.latest = None;
        }
    }
}
