//! A tick, the result, and how a level is loaded.

use serde_json::{Value as Json, json};

use super::bdcff::{CaveFile, DIFFICULTIES};
use super::state::Fate;
use super::{Action, Boulders, State};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Outcome, Rules};
use crate::params::{Param, Settings, parameters};

parameters! {
    struct Options {
        group "Rules":
        /// The cave's place in its file.
        cave: usize = 1, in 1..=9999 => "Cave";
        /// Which of the cave's five levels is played. Higher ones are usually faster and harder.
        difficulty: usize = 1, in 1..=DIFFICULTIES => "Difficulty";
    }
}

impl Game for Boulders {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "boulders";
    /// The letters of snapping are the directions on a numeric keypad.
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Wait, 'N', "Nothing"),
        (Action::Go(Up), 'U', "Up"),
        (Action::Go(Down), 'D', "Down"),
        (Action::Go(Left), 'L', "Left"),
        (Action::Go(Right), 'R', "Right"),
        (Action::Snap(Up), '8', "Snap up"),
        (Action::Snap(Down), '2', "Snap down"),
        (Action::Snap(Left), '4', "Snap left"),
        (Action::Snap(Right), '6', "Snap right"),
        (Action::GiveUp, 'Q', "Give up"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    fn actions(&self, state: &State) -> ActionList<Action> {
        let count = if state.head.fate == Fate::Playing {
            Self::ACTIONS.len()
        } else {
            0
        };
        Self::ACTIONS[..count]
            .iter()
            .map(|&(action, ..)| action)
            .collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.play_frame(state, action, chance);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.head.fate {
            Fate::Playing => None,
            Fate::Escaped => Some(Outcome::Win),
            Fate::Dead => Some(Outcome::Loss),
            Fate::OutOfTime => Some(Outcome::Timeout),
        }
    }

    fn score(&self, state: &State) -> i64 {
        state.head.score
    }

    fn remaining(&self, state: &State) -> u32 {
        state.quota().unwrap_or(0).saturating_sub(state.diamonds())
    }
}

impl Rules for Boulders {
    const LOADS_WITH_GAME_DICE: bool = true;

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        Options::params()
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let options = Options::read(rules);
        CaveFile::parse(map)?.load(options.cave, options.difficulty, dice)
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn game_dice(seed: i64) -> Dice {
        Dice::mersenne_twister(seed)
    }

    fn fields(&self, state: &State) -> Json {
        json!({ "map": self.rows(state), "diamonds": state.diamonds(), "time_left": state.time_left() })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let mut refreshed = state.clone();
        self.refresh(&mut refreshed);
        let numbers = &state.appearance.numbers;
        vec![
            (
                refreshed.head.total_cost == state.head.total_cost,
                "the total cost is that of the cells",
            ),
            (
                state.flags.iter().all(|flags| flags.marked == 0),
                "no mark outlasts a frame",
            ),
            (
                itertools::Itertools::all_unique(&mut numbers.iter()),
                "no two cells have one number",
            ),
        ]
    }
}
