//! A move, the result, and how a level is loaded.

use std::cmp::Ordering;

use serde_json::{Value as Json, json};

use super::{Action, MAX_DEPTH, State, Tree, parse_leaves, random_leaves};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Outcome, Rules};
use crate::params::{Param, Settings};

impl Game for Tree {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "tree";
    const PLAYERS: usize = 2;
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Left, Action::Left.letter(), "Left"),
        (Action::Right, Action::Right.letter(), "Right"),
    ];

    fn start(&self) -> State {
        State::default()
    }

    #[inline]
    fn actions(&self, _: &State) -> ActionList<Action> {
        Action::BOTH.into_iter().collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        *state = state.child(action);
    }

    /// A leaf above 0 is the maximiser's win, and one below 0 the minimiser's.
    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.leaf(*state).map(|_| match self.score(state).cmp(&0) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        })
    }

    fn player(&self, state: &State) -> usize {
        state.ply as usize % 2
    }

    #[inline]
    fn score(&self, state: &State) -> i64 {
        self.leaf(*state)
            .map_or(0, |leaf| if self.max_first { leaf } else { -leaf })
    }

    fn remaining(&self, state: &State) -> u32 {
        self.depth() - state.ply
    }
}

impl Rules for Tree {
    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        let random = "Above 0, the leaves are drawn from the seed, for a tree of this depth.";
        vec![
            Param::choice(
                "root",
                "max",
                &["max", "min"],
                "Whether the maximiser or the minimiser moves first.",
            ),
            Param::switch(
                "shuffle",
                false,
                "Puts the leaves in a random order, drawn from the seed.",
            ),
            Param::integer("random_depth", 0, 0..=MAX_DEPTH.into(), random),
        ]
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let mut leaves = match rules.integer("random_depth") {
            0 => parse_leaves(map, None)?,
            depth => random_leaves(depth as u32, dice),
        };
        if rules.switch("shuffle") {
            dice.shuffle(&mut leaves);
        }
        Ok(Self {
            leaves,
            max_first: rules.choice("root") == "max",
        })
    }

    fn fields(&self, state: &State) -> Json {
        let leaf = self.leaf(*state);
        json!({ "path": state.path(), "leaf": leaf.map(|_| state.place), "value": leaf })
    }

    fn details(&self, state: &State) -> Json {
        json!({ "leaves": self.leaves(state), "maximises": self.maximises(state) })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        (state.ply > self.depth() || state.place >> state.ply != 0)
            .then(|| "the node is in the tree".to_owned())
    }
}
