//! Opening runs of version 4 or older, whose maps were read and whose actions were spelt otherwise.

use std::sync::Arc;

use super::RunFile;
use crate::model::Level;
use crate::run::kind::Respell;
use crate::run::{GameKind, Position, Tick};

/// The last version that stored a map as the user wrote it.
const LAST_UNSETTLED: u32 = 4;

/// The map and the rule settings that give the game which `file` recorded.
pub fn level(file: &RunFile, game: &GameKind) -> Level {
    let mut level = Level::new(&file.level, &file.map.join("\n"));
    level.rules.clone_from(&file.rules);
    if file.version <= LAST_UNSETTLED
        && let Some(migrated) = (game.migrate)(&level.map, &level.rules)
    {
        level.map = migrated.map;
        level.rules.extend(migrated.rules);
    }
    level
}

/// Joins the old ticks that spelt one move into one tick.
pub struct Respelling {
    respell: Respell,
    /// The letters of the move so far, and the states that were evaluated for them.
    letters: String,
    states: u64,
}

impl Respelling {
    /// It is `None` if the actions of `file` are spelt as they are now.
    pub fn of(file: &RunFile, game: &GameKind) -> Option<Self> {
        let respell = game.respell.filter(|_| file.version <= LAST_UNSETTLED)?;
        Some(Self {
            respell,
            letters: String::new(),
            states: 0,
        })
    }

    /// Takes an old tick, for which `states` were evaluated, and gives the move if that ends it.
    pub fn add(&mut self, position: &Position, mut tick: Tick, states: u64) -> Option<Tick> {
        self.letters.push(tick.action);
        let Some(action) = (self.respell)(position, &self.letters) else {
            self.states = self.states.saturating_add(states);
            return None;
        };
        if let Some(remarks) = tick.remarks.as_mut().filter(|_| action != tick.action) {
            // A program gave these for the old actions.
            let remarks = Arc::make_mut(remarks);
            remarks.values.clear();
            remarks.search = Default::default();
        }
        tick.action = action;
        tick.states_so_far = tick.states_so_far.saturating_add(self.states);
        self.letters.clear();
        self.states = 0;
        Some(tick)
    }
}

/// `position` with the tick limit that it had after `played` ticks of `file`.
pub fn as_recorded(position: &Position, file: &RunFile, played: usize) -> Position {
    position.with_tick_limit(position.tick() + file.max_ticks.saturating_sub(played))
}
