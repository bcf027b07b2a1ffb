//! A game as an agent sees it.

use std::fmt::Debug;
use std::hash::Hash;

use super::{ActionList, Chance};

/// How a game ended, for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Outcome {
    /// The word for it in JSON and in saved files: `win`, `loss`, `draw` or `timeout`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Timeout => "timeout",
        }
    }
}

/// A loaded level with its rules. Fixed facts belong here and changing facts in [`Game::State`].
///
/// This is all that an agent needs. To be listed in a [`Catalog`](crate::Catalog), a game also
/// implements [`Rules`](super::Rules) and [`View`](crate::scene::View). None of them may read a
/// clock, a file or a global random source, or runs would not repeat.
pub trait Game: Sized + Send + Sync + 'static {
    /// Everything that changes in play. Search copies it at every node, so it is small.
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    /// What a player can do in a tick.
    type Action: Copy + Eq + Debug + Send + Sync + 'static;

    /// The name on the command line and in saved files.
    const NAME: &'static str;
    /// Every action with its letter and its name for people. Saved runs hold the letters, so they
    /// must differ in more than case, and none may be white space.
    const ACTIONS: &'static [(Self::Action, char, &'static str)];

    /// One or two.
    const PLAYERS: usize = 1;

    /// The state before the first tick.
    fn start(&self) -> Self::State;

    /// What may be played, in the order that settles ties. Never empty until the game has ended.
    fn actions(&self, state: &Self::State) -> ActionList<Self::Action>;

    /// The legal actions that random play and `mcts` choose from. A game leaves out any that only
    /// gives up, since random play would soon pick it. Never empty until the game has ended.
    #[inline]
    fn actions_to_explore(&self, state: &Self::State) -> ActionList<Self::Action> {
        self.actions(state)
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
        letter_in(Self::ACTIONS, action)
    }

    /// The action of a letter, in either case.
    fn action(letter: char) -> Option<Self::Action> {
        let (action, ..) = Self::ACTIONS
            .iter()
            .find(|(_, listed, _)| listed.eq_ignore_ascii_case(&letter))?;
        Some(*action)
    }
}

/// The letter that a game's [`Game::ACTIONS`] give to `action`.
pub(crate) fn letter_in<Action: PartialEq>(
    actions: &[(Action, char, &str)],
    action: Action,
) -> char {
    let entry = actions.iter().find(|(listed, ..)| *listed == action);
    let (_, letter, _) = entry.expect("every action is listed in `ACTIONS`");
    *letter
}

/// An observer that ignores a phase's events, for searches. It compiles to nothing.
#[inline(always)]
pub(crate) fn ignore<Event>(_: Event) {}
