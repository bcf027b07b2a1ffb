//! A move, the result, and how a level is loaded.

use std::sync::OnceLock;

use serde_json::{Value as Json, json};

use super::{Action, Puzzle, State, level};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Outcome, Rules};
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
            board: self.start,
            moves: 0,
        }
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        state.board.exits().iter().map(|exit| exit.0).collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        state.board.slide(state.board.towards(action));
        state.moves += 1;
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.board.is_solved().then_some(Outcome::Win)
    }

    /// The game keeps no score of its own, so this is the number of tiles at home.
    fn score(&self, state: &State) -> i64 {
        state.tiles().len() as i64 - 1 - i64::from(state.board.misplaced())
    }

    fn remaining(&self, state: &State) -> u32 {
        state.board.misplaced()
    }
}

impl Rules for Puzzle {
    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        vec![
            Param::choice(
                "size",
                "auto",
                &["auto", "3", "4", "5"],
                "The cells along a side; `auto` is the level's.",
            ),
            Param::integer(
                "scramble",
                0,
                0..=1000,
                "Random moves, drawn from the seed, made before the game starts.",
            ),
        ]
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let board = level::parse(map)?;
        let board = level::resized(board, rules.choice("size").parse().unwrap_or(board.side()))?;
        Ok(Self {
            start: level::scrambled(board, rules.integer("scramble"), dice),
            optimum: OnceLock::new(),
        })
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        state.board
    }

    fn fields(&self, state: &State) -> Json {
        json!({ "tiles": state.tiles(), "manhattan": state.board.manhattan() })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        let board = &state.board;
        let invariants = [
            (
                (0..board.tiles().len() as u8).all(|tile| board.tiles().contains(&tile)),
                "every tile is on the board",
            ),
            (
                board.tile(board.blank()) == 0,
                "the blank is where it is thought to be",
            ),
            (board.is_solvable(), "the board stays solvable"),
        ];
        invariants
            .into_iter()
            .find(|(holds, _)| !holds)
            .map(|(_, invariant)| invariant.to_owned())
    }
}
