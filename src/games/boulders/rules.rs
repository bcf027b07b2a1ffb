//! A tick, the result, and how a level is loaded.

use serde_json::{Value as Json, json};

use super::bdcff::{CaveFile, DIFFICULTIES, MOST_CAVES};
use super::state::Fate;
use super::{Action, AmoebaState, Boulders, MagicWallState, State, generator};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Outcome, Rules};
use crate::params::{Param, Settings, parameters};

parameters! {
    pub(super) struct Options {
        group "Rules":
        /// The cave's place in its file.
        cave: usize = 1, in 1..=MOST_CAVES => "Cave";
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
        legal_actions(state).collect()
    }

    fn actions_to_explore(&self, state: &State) -> ActionList<Action> {
        legal_actions(state)
            .filter(|&action| action != Action::GiveUp)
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

/// Every action is legal until the game ends.
fn legal_actions(state: &State) -> impl Iterator<Item = Action> {
    let is_playing = state.head.fate == Fate::Playing;
    let legal = if is_playing { Boulders::ACTIONS } else { &[] };
    legal.iter().map(|&(action, ..)| action)
}

impl Rules for Boulders {
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);
    const LOADS_WITH_GAME_DICE: bool = true;
    /// The clock of a cave of 999 seconds lasts 30,000 frames on the fastest of the old machines.
    const MAX_TICKS: usize = 40_000;
    /// Each cell of amoeba draws in every frame.
    const LISTS_DRAWS: bool = false;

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

    fn reading(&self) -> String {
        self.reading_line()
    }

    fn settled(&self) -> Option<Level> {
        Some(Level::new("", &self.to_bdcff()).with_rule("cave", 1))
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

    fn details(&self, state: &State) -> Json {
        let (head, player) = (&state.head, self.player_cell(state));
        json!({
            "frame": head.frame,
            "player": [player.x, player.y],
            "quota": state.quota(),
            "gate_open": head.is_gate_open,
            "hatched": head.has_hatched,
            "until_hatching": head.until_hatching.max(0),
            "scans_without_player": head.scans_without_player,
            "amoeba": match head.amoeba {
                AmoebaState::Asleep => "asleep",
                AmoebaState::Awake => "awake",
                AmoebaState::TooBig => "too_big",
                AmoebaState::Enclosed => "enclosed",
            },
            "amoeba_slow_time": head.amoeba_slow_time,
            "magic_wall": match head.magic_wall {
                MagicWallState::Dormant => "dormant",
                MagicWallState::Active => "active",
                MagicWallState::Spent => "spent",
            },
            "magic_wall_time": head.magic_wall_time.max(0),
            "slime_seed": head.slime_random.seed(),
        })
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
