//! What the simulator needs of a game beyond what agents see: loading, phases and JSON.

use serde_json::Value as Json;

use super::{Chance, Dice, Error, Game, Stream};
use crate::params::{Param, Settings};

/// Keeps other crates from implementing [`Game`], so that it can grow without breaking them.
pub trait Sealed {}

impl<G: Rules> Sealed for G {}

/// A part of a tick. A game does nothing in the phases that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player's action.
    MoveAvatar,
    /// Monsters and ghosts.
    MoveEnemies,
    /// Gravity.
    DropRocks,
    /// Digging and pickups.
    Collect,
    /// Collisions, and the end of the game.
    Settle,
}

impl Phase {
    /// Every phase, in the order of a tick.
    pub const ALL: [Self; 5] = [
        Self::MoveAvatar,
        Self::MoveEnemies,
        Self::DropRocks,
        Self::Collect,
        Self::Settle,
    ];
}

/// Rules read no clock, file or global random source.
pub(crate) trait Rules: Game {
    /// What the phases of one tick tell each other, such as where things began it.
    type Scratch: Default + Send + Sync + 'static;

    /// One or two.
    const PLAYERS: usize = 1;

    /// The rule settings that a level or `--rule` may change.
    fn rules() -> Vec<Param> {
        Vec::new()
    }

    /// Checks `map` and builds the level. Anything that the setup leaves to chance comes from `dice`.
    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error>;

    /// Makes a fresh, valid map, in games that have a generator.
    fn generate(_dice: &mut Dice) -> Option<String> {
        None
    }

    /// What is odd about the level without being an error.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The dice that the game being played rolls. Agents never see them.
    fn game_dice(seed: i64) -> Dice {
        Dice::stream(seed, Stream::Game)
    }

    /// Plays one phase of the tick in which the legal `action` was chosen.
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut Self::State,
        action: Self::Action,
        scratch: &mut Self::Scratch,
        chance: &mut impl Chance,
    );

    /// Every phase in turn. Each game's [`Game::step`] is this, so that its rules exist once.
    #[inline]
    fn run_phases(&self, state: &mut Self::State, action: Self::Action, chance: &mut impl Chance) {
        // Spelled out, so that an inlined `run_phase` sees a constant phase and loses its `match`.
        let scratch = &mut Self::Scratch::default();
        self.run_phase(Phase::MoveAvatar, state, action, scratch, chance);
        self.run_phase(Phase::MoveEnemies, state, action, scratch, chance);
        self.run_phase(Phase::DropRocks, state, action, scratch, chance);
        self.run_phase(Phase::Collect, state, action, scratch, chance);
        self.run_phase(Phase::Settle, state, action, scratch, chance);
    }

    /// The game's own fields of a `--states` line, as a JSON object.
    fn fields(&self, state: &Self::State) -> Json;

    /// What an external agent needs beyond [`Rules::fields`] and the level text to know the whole
    /// state (the dirt that is left, say), as a JSON object.
    fn details(&self, _state: &Self::State) -> Json {
        Json::Object(serde_json::Map::new())
    }

    /// Names an invariant that `state` breaks between ticks. Tests call this after random play.
    #[cfg(test)]
    fn broken_invariant(&self, state: &Self::State) -> Option<String>;
}
