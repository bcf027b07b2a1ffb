//! What the simulator needs of a game beyond what agents see: its levels, and its state as JSON.

use std::collections::BTreeMap;
use std::hash::Hash;

use serde_json::Value as Json;

use super::{Cell, Dice, Error, Game, Level, Objective, Stream};
use crate::params::{Param, Settings};

/// The problem of finding a cheapest path between two cells.
pub struct GridProblem<'a> {
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The cells that a step from a cell can reach, each with a cost that is not negative.
    pub steps: Box<dyn Fn(Cell) -> Vec<(Cell, f64)> + 'a>,
}

/// A symbol of a map, with what it means and what else it could mean.
pub struct LegendEntry {
    /// As a rule setting would name it.
    pub symbol: String,
    /// How often it stands in the map.
    pub count: usize,
    /// In a word or two, such as "wall". It is `None` for a symbol that the game does not know.
    pub meaning: Option<String>,
    /// Each meaning that the user can give it, with the rule settings that do so.
    pub choices: Vec<(&'static str, Vec<(&'static str, String)>)>,
}

/// How a [`Game`] is made from a level. Only [`Rules::load`] is required.
pub trait Rules: Game {
    /// Makes a fresh, valid map. With it, the game has the level `generated`.
    const GENERATOR: Option<fn(&mut Dice) -> String> = None;

    /// What the game is played for, which orders its results wherever settings are compared.
    const OBJECTIVE: Objective = Objective::WinThenTicks;

    /// Whether [`Rules::load`] draws from the [game's own dice](Rules::game_dice), which play then
    /// goes on with. Otherwise loading has a stream of its own.
    const LOADS_WITH_GAME_DICE: bool = false;

    /// The tick limit of a run, unless the user gives another.
    const MAX_TICKS: usize = 10_000;

    /// Whether a run file lists each random number drawn. A game that draws hundreds in a tick has
    /// only their count stored.
    const LISTS_DRAWS: bool = true;

    /// The levels that can be asked for by name. There is at least one, and the first is the
    /// default.
    fn levels() -> Vec<Level> {
        vec![Level::new("start", "")]
    }

    /// The rule settings that a level or `--rule` may change.
    fn rules() -> Vec<Param> {
        Vec::new()
    }

    /// Checks `map` and builds the level. Whatever the setup leaves to chance comes from `dice`.
    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error>;

    /// The `generated` level under rule settings that shape it, such as its size. `None` leaves it
    /// as [`Rules::GENERATOR`] makes it.
    fn generate_for(_rules: &Settings, _dice: &mut Dice) -> Option<Level> {
        None
    }

    /// Loads `map` as seed 0 would, with some rule settings changed.
    ///
    /// ```
    /// use mazemind::games::cave::{Action, Cave};
    /// use mazemind::model::{Dice, Direction, Game, Rules};
    ///
    /// let cave = Cave::from_map("Axe", &[("quota", "1")])?;
    /// let mut state = cave.start();
    /// cave.step(&mut state, Action::Go(Direction::Right), &mut Dice::new(0));
    /// assert_eq!(state.gems(), 1);
    ///
    /// let seen = std::collections::HashSet::from([cave.start(), state]);
    /// assert_eq!(seen.len(), 2);
    /// # Ok::<(), mazemind::model::Error>(())
    /// ```
    fn from_map(map: &str, rules: &[(&str, &str)]) -> Result<Self, Error> {
        let rules = Settings::new(Self::rules()).with(rules.iter().copied())?;
        Self::load(map, &rules, &mut loading_dice::<Self>(0))
    }

    /// The symbols of `map`, if rule settings can change what they mean. The window offers these
    /// before it opens a map, which need not be valid yet.
    fn legend(_map: &str, _rules: &Settings) -> Vec<LegendEntry> {
        Vec::new()
    }

    /// One line on how the map was read, which a person can check against their file, such as
    /// "9 x 5 cells; `0` is a wall; from S at 1,1 to G at 7,3".
    fn reading(&self) -> String {
        String::new()
    }

    /// This level in the plainest form that the game reads, with any rule settings which that form
    /// needs. A run of a user's map stores it, so that a better reader never changes a saved game.
    /// It is not asked for if loading drew random numbers.
    fn settled(&self) -> Option<Level> {
        None
    }

    /// The same for the `map` and `rules` of a run that was saved before maps were settled (version
    /// 4 or older), as they were read then. `None` means that they are still read the same way.
    fn migrate(_map: &str, _rules: &BTreeMap<String, String>) -> Option<Level> {
        None
    }

    /// Warnings about a level that is valid but probably not what was meant.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The random numbers of a game that is played from `seed`. Agents never see them.
    fn game_dice(seed: i64) -> Dice {
        Dice::new(seed)
    }

    /// The key by which a graph search detects repeated states. It leaves out whatever only records
    /// how the state was reached.
    fn key<'a>(&self, state: &'a Self::State) -> impl Eq + Hash + 'a {
        state
    }

    /// On a very large board, a small game and a state of it that play as `state` does near the
    /// player. `mcts` searches that, so that a simulation's time does not grow with the board.
    fn surroundings(&self, _state: &Self::State) -> Option<(Self, Self::State)> {
        None
    }

    /// What the actions so far have cost, in a game where they differ in cost.
    fn cost(&self, _state: &Self::State) -> Option<f64> {
        None
    }

    /// If all that is left to do is to reach one cell, that problem. Any agent's estimates and path
    /// are then judged against its true costs.
    fn grid_problem(&self, _state: &Self::State) -> Option<GridProblem<'_>> {
        None
    }

    /// The score that grading gives a game which was stopped before it ended. Either the player to
    /// move failed with `ticks_left` of `max_ticks` unplayed, or the ticks ran out and `ticks_left`
    /// is 0. Failing must never pay, so a game whose score can fall gives the worst score still
    /// possible for that player. As with [`Game::score`], it is the first player's.
    fn unfinished_score(&self, state: &Self::State, _ticks_left: usize, _max_ticks: usize) -> i64 {
        self.score(state)
    }

    /// The game's own fields of a `--states` line, as a JSON object.
    fn fields(&self, _state: &Self::State) -> Json {
        Json::Object(serde_json::Map::new())
    }

    /// What an external agent needs beyond [`Rules::fields`] and the level text to know the whole
    /// state (the dirt that is left, say), as a JSON object.
    fn details(&self, _state: &Self::State) -> Json {
        Json::Object(serde_json::Map::new())
    }

    /// The invariants that must hold between ticks, each with whether it holds in `state`.
    #[cfg(test)]
    fn invariants(&self, state: &Self::State) -> Vec<(bool, &'static str)>;

    /// Names an invariant that `state` breaks. Tests call this after random play.
    #[cfg(test)]
    fn broken_invariant(&self, state: &Self::State) -> Option<String> {
        let mut invariants = self.invariants(state).into_iter();
        let (_, broken) = invariants.find(|(holds, _)| !holds)?;
        Some(broken.to_owned())
    }
}

/// The dice that a level of `G` is loaded with, in a game that is played from `seed`.
pub(crate) fn loading_dice<G: Rules>(seed: i64) -> Dice {
    match G::LOADS_WITH_GAME_DICE {
        true => G::game_dice(seed),
        false => Dice::stream(seed, Stream::Setup),
    }
}
