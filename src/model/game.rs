//! The contract between a game's rules and everything else.

use std::fmt::Debug;

use arrayvec::ArrayVec;
use serde_json::Value as Json;

use super::{Chance, Dice, Fault, Stream};
use crate::params::{Param, Settings};

/// The legal actions of a state, kept off the heap.
pub type Actions<A> = ArrayVec<A, 8>;

/// How a game ended, for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The first player won.
    Win,
    /// The first player lost.
    Loss,
    /// Neither player won.
    Draw,
    /// Time ran out.
    Timeout,
}

/// A part of a tick. A game does nothing in the phases that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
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
    pub const ALL: [Self; 5] = [Self::MoveAvatar, Self::MoveEnemies, Self::DropRocks, Self::Collect, Self::Settle];
}

/// A loaded level with its rules. Fixed facts belong here and changing facts in [`Game::State`].
///
/// Rules read no clock, file or global random source.
pub trait Game: Sized + Send + Sync + 'static {
    /// Everything that changes in play. Search copies it at every node, so it is small.
    type State: Clone + Send + Sync + 'static;
    /// What a player can do in a tick.
    type Action: Copy + Eq + Debug + Send + Sync + 'static;
    /// What the phases of one tick tell each other, such as where things began it.
    type Scratch: Default + Send + Sync + 'static;

    /// The name on the command line, and of the game's folder under `levels/`.
    const NAME: &'static str;
    /// Every action with its letter and its name for people.
    const ACTIONS: &'static [(Self::Action, char, &'static str)];
    /// One or two.
    const PLAYERS: usize = 1;

    /// The rule settings that a level or `--rule` may change.
    fn rules() -> Vec<Param> {
        Vec::new()
    }

    /// Checks `map` and builds the level. Anything that the setup leaves to chance comes from `dice`.
    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Fault>;

    /// Makes a fresh, valid map, in games that have a generator.
    fn generate(_dice: &mut Dice) -> Option<String> {
        None
    }

    /// What is odd about the level without being an error.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The dice that the live world rolls. Agents never see them.
    fn world_dice(seed: i64) -> Dice {
        Dice::stream(seed, Stream::World)
    }

    /// The state before the first tick.
    fn start(&self) -> Self::State;

    /// What may be played, in the order that settles ties. Never empty until the game has ended.
    fn legal_actions(&self, state: &Self::State) -> Actions<Self::Action>;

    /// Plays one phase of the tick in which the legal `action` was chosen.
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut Self::State,
        action: Self::Action,
        scratch: &mut Self::Scratch,
        chance: &mut impl Chance,
    );

    /// Plays a whole tick. Games leave this as it is, so that their rules exist once.
    #[inline]
    fn step(&self, state: &mut Self::State, action: Self::Action, chance: &mut impl Chance) {
        // Spelled out, so that an inlined `run_phase` sees a constant phase and loses its `match`.
        let scratch = &mut Self::Scratch::default();
        self.run_phase(Phase::MoveAvatar, state, action, scratch, chance);
        self.run_phase(Phase::MoveEnemies, state, action, scratch, chance);
        self.run_phase(Phase::DropRocks, state, action, scratch, chance);
        self.run_phase(Phase::Collect, state, action, scratch, chance);
        self.run_phase(Phase::Settle, state, action, scratch, chance);
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Who is to move: 0 for the first player, 1 for the second.
    fn player(&self, _state: &Self::State) -> usize {
        0
    }

    /// The first player's score.
    fn score(&self, state: &Self::State) -> i64;

    /// What is left to do: dots, gems short of the quota, misplaced tiles.
    fn remaining(&self, state: &Self::State) -> u32;

    /// The game's own fields of a `--states` line, as a JSON object.
    fn fields(&self, state: &Self::State) -> Json;

    /// What an external agent needs beyond [`Game::fields`] and the level text to know the whole
    /// state (the dirt that is left, say), as a JSON object.
    fn details(&self, _state: &Self::State) -> Json {
        Json::Object(serde_json::Map::new())
    }

    /// Names an invariant that `state` breaks between ticks. Tests call this after random play.
    fn broken_invariant(&self, state: &Self::State) -> Option<String>;

    /// The letter of an action.
    fn letter(action: Self::Action) -> char {
        let entry = Self::ACTIONS.iter().find(|entry| entry.0 == action);
        entry.expect("every action is listed in `ACTIONS`").1
    }

    /// The action of a letter, in either case.
    fn action(letter: char) -> Option<Self::Action> {
        let entry = Self::ACTIONS.iter().find(|entry| entry.1.eq_ignore_ascii_case(&letter));
        entry.map(|entry| entry.0)
    }
}
