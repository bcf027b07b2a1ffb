//! A move, the result, how a level is loaded, and what agents observe.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::{Action, Puzzle, State, level, migration};
use crate::model::{
    ActionList, Chance, Dice, Error, Game, Level, Observable, Outcome, Planes, Rules,
};
use crate::params::{Param, Settings};

impl Game for Puzzle {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "puzzle";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Up, 'U', "Blank up"),
        (Action::Down, 'D', "Blank down"),
        (Action::Left, 'L', "Blank left"),
        (Action::Right, 'R', "Blank right"),
    ];

    fn start(&self) -> State {
        State {
            tiles: self.start,
            moves: 0,
        }
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        state.tiles.exits().iter().map(|exit| exit.0).collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        state.tiles.slide(state.tiles.towards(action));
        state.moves += 1;
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.tiles.numbers == self.goal.tiles.numbers).then_some(Outcome::Win)
    }

    /// The game keeps no score of its own, so this is the number of tiles at home.
    fn score(&self, state: &State) -> i64 {
        state.tiles().len() as i64 - 1 - i64::from(self.remaining(state))
    }

    fn remaining(&self, state: &State) -> u32 {
        // MCTS asks at every step of a rollout, where making a `Board` would cost more than the count.
        let is_misplaced = |&(at, tile): &(u8, u8)| tile != self.goal.tiles.tile(at);
        state.tiles.placed().filter(is_misplaced).count() as u32
    }
}

impl Rules for Puzzle {
    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        level::Options::params()
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        level::load(map, rules, dice)
    }

    fn reading(&self) -> String {
        self.reading.clone()
    }

    fn settled(&self) -> Option<Level> {
        Some(Level::new("", &self.written(self.start)))
    }

    fn migrate(map: &str, _: &BTreeMap<String, String>) -> Option<Level> {
        migration::level(map)
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        state.tiles
    }

    /// A player that fails might have moved every tile from its place.
    fn unfinished_score(&self, state: &State, ticks_left: usize, _: usize) -> i64 {
        if ticks_left > 0 { 0 } else { self.score(state) }
    }

    fn fields(&self, state: &State) -> Json {
        json!({ "tiles": state.tiles(), "manhattan": self.board(state).manhattan() })
    }

    fn details(&self, _: &State) -> Json {
        json!({ "goal": self.goal(), "width": self.start.width() })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let board = &state.tiles;
        let has_every_tile =
            (0..board.tiles().len() as u8).all(|tile| board.tiles().contains(&tile));
        let is_blank_found = board.tile(board.blank()) == 0;
        vec![
            (has_every_tile, "every tile is on the board"),
            (is_blank_found, "the blank is where it is thought to be"),
            (self.board(state).is_solvable(), "the board stays solvable"),
        ]
    }
}

/// The puzzle as a plane for each tile, the blank's first.
impl Observable for Puzzle {
    fn shape(&self) -> [usize; 3] {
        [self.start.area(), self.start.height(), self.start.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        for (at, &tile) in state.tiles().iter().enumerate() {
            planes.plane(tile.into())[at] = 1;
        }
    }
}
