//! A game as an agent sees it.

use std::fmt::Debug;

use super::rules::Sealed;
use super::{ActionList, Chance};

/// How a game ended, for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// A loaded level with its rules. Fixed facts belong here and changing facts in [`Game::State`].
///
/// Only the built-in [games](crate::games) implement it.
pub trait Game: Sealed + Sized + Send + Sync + 'static {
    /// Everything that changes in play. Search copies it at every node, so it is small.
    type State: Clone + Send + Sync + 'static;
    /// What a player can do in a tick.
    type Action: Copy + Eq + Debug + Send + Sync + 'static;

    /// The name on the command line, and of the game's folder under `levels/`.
    const NAME: &'static str;
    /// Every action with its letter and its name for people.
    const ACTIONS: &'static [(Self::Action, char, &'static str)];

    /// The state before the first tick.
    fn start(&self) -> Self::State;

    /// What may be played, in the order that settles ties. Never empty until the game has ended.
    fn actions(&self, state: &Self::State) -> ActionList<Self::Action>;

    /// The first eight of [`Game::actions`].
    #[deprecated(since = "0.1.1", note = "use `actions`, which gives any number")]
    #[expect(deprecated, reason = "it was released with this type")]
    fn legal_actions(&self, state: &Self::State) -> super::Actions<Self::Action> {
        self.actions(state).into_iter().take(8).collect()
    }

    /// Plays a whole tick with the legal `action`.
    fn step(&self, state: &mut Self::State, action: Self::Action, chance: &mut impl Chance);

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

    /// The letter of an action.
    fn letter(action: Self::Action) -> char {
        let entry = Self::ACTIONS.iter().find(|entry| entry.0 == action);
        entry.expect("every action is listed in `ACTIONS`").1
    }

    /// The action of a letter, in either case.
    fn action(letter: char) -> Option<Self::Action> {
        let entry = Self::ACTIONS
            .iter()
            .find(|entry| entry.1.eq_ignore_ascii_case(&letter));
        entry.map(|entry| entry.0)
    }
}
