//! The state, the actions and a move.

use std::cmp::Ordering;

use serde_json::{Value as Json, json};

use super::{MAX_DEPTH, Tree, parse_leaves, random_leaves};
use crate::model::{ActionList, Chance, Dice, Error, Game, Outcome, Phase, Rules};
use crate::params::{Param, Settings};

/// The branch to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Towards the leaves with lower numbers.
    Left,
    /// Towards the leaves with higher numbers.
    Right,
}

impl Action {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A node of the tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The moves made from the root.
    pub(super) ply: u32,
    /// The node's number within its ply, from 0 at the left. Its bits are the moves, the first highest.
    pub(super) place: usize,
}

impl State {
    #[inline]
    pub(super) fn child(self, action: Action) -> Self {
        Self {
            ply: self.ply + 1,
            place: 2 * self.place + action as usize,
        }
    }

    /// The node at `ply` on the way from the root to this one.
    pub(super) fn ancestor(self, ply: u32) -> Self {
        Self {
            ply,
            place: self.place >> (self.ply - ply),
        }
    }

    /// The nodes at `ply` that lie under this one, from the left.
    pub(super) fn descendants(self, ply: u32) -> impl Iterator<Item = Self> {
        let levels = ply - self.ply;
        (self.place << levels..(self.place + 1) << levels).map(move |place| Self { ply, place })
    }

    /// The move made at `ply` on the way from the root to this node.
    pub(super) fn move_at(self, ply: u32) -> Action {
        Action::BOTH[self.ancestor(ply + 1).place % 2]
    }

    /// The letters of the moves from the root.
    pub(super) fn path(self) -> String {
        (0..self.ply)
            .map(|ply| Tree::letter(self.move_at(ply)))
            .collect()
    }
}

impl Tree {
    /// The scores of the leaves that can still be reached, from the left.
    pub fn leaves(&self, state: &State) -> &[i64] {
        let count = self.leaves.len() >> state.ply;
        &self.leaves[state.place * count..][..count]
    }

    /// Whether the side to move wants a high leaf.
    #[inline]
    pub fn maximises(&self, state: &State) -> bool {
        state.ply.is_multiple_of(2) == self.max_first
    }

    #[inline]
    pub(super) fn depth(&self) -> u32 {
        self.leaves.len().trailing_zeros()
    }

    /// The score of `node`, if it is a leaf.
    #[inline]
    pub(super) fn leaf(&self, node: State) -> Option<i64> {
        (node.ply == self.depth()).then(|| self.leaves[node.place])
    }

    /// Who chooses at `ply`.
    pub(super) fn chooser(&self, ply: u32) -> &'static str {
        if self.maximises(&State { ply, place: 0 }) {
            "MAX"
        } else {
            "MIN"
        }
    }
}

impl Game for Tree {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "tree";
    const ACTIONS: &'static [(Action, char, &'static str)] =
        &[(Action::Left, 'L', "Left"), (Action::Right, 'R', "Right")];

    fn start(&self) -> State {
        State::default()
    }

    #[inline]
    fn actions(&self, _: &State) -> ActionList<Action> {
        Action::BOTH.into_iter().collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.run_phases(state, action, chance);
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
    type Scratch = ();

    const PLAYERS: usize = 2;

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

    #[inline]
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut State,
        action: Action,
        (): &mut (),
        _: &mut impl Chance,
    ) {
        if phase == Phase::MoveAvatar {
            *state = state.child(action);
        }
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
