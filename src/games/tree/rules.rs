//! A move, the result, and how a level is loaded.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::action::ACTIONS;
use super::level::ALTERNATING;
use super::structure::{Id, MOST_BRANCHES, ROOT, TreeNode};
use super::{Action, MAX_DEPTH, Options, State, Tree, migration, writing};
use crate::model::text::{grouped, json_number};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Objective, Outcome, Rules};
use crate::params::{Param, Settings, parameters};
use crate::search::event::Role;

parameters! {
    struct RuleOptions<'a> {
        group "Rules":
        /// Whether the maximiser or the minimiser moves first.
        root: Role = Role::Max, in [("max", Role::Max), ("min", Role::Min)] => "Root";
        /// Puts the leaves in a random order, drawn from the seed.
        shuffle: bool = false => "Shuffle the leaves";
        /// Above 0, the leaves are drawn from the seed, for a tree of this depth.
        random_depth: u32 = 0, in 0..=MAX_DEPTH => "Random depth";
        /// The branches of each node, for a plain list of leaves. Below 2, a list is binary.
        branching: u32 = 0, in 0..=MOST_BRANCHES => "Branching", optional;
        /// Who chooses from the root down: max, min or chance. The list repeats.
        layers: &'a str = ALTERNATING => "Layers", optional;
    }
}

impl Game for Tree {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "tree";
    const PLAYERS: usize = 2;
    const ACTIONS: &'static [(Action, char, &'static str)] = ACTIONS;

    fn start(&self) -> State {
        State::default()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        match self.first_binary_leaf {
            Some(_) => ActionList::from_iter([Action::Left, Action::Right]),
            None => self.branches(state.node),
        }
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        *state = match self.first_binary_leaf {
            Some(_) => State::at(2 * state.node + 1 + Id::from(action == Action::Right)),
            None => self.after(*state, action, chance),
        };
    }

    /// A leaf above 0 is the maximiser's win, and one below 0 the minimiser's.
    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let is_over = match self.first_binary_leaf {
            Some(first_leaf) => state.node >= first_leaf,
            None => self.structure[state.node].is_leaf(),
        };
        is_over.then(|| match self.score(state).cmp(&0) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// A chance node counts as the first player's turn.
    fn player(&self, state: &State) -> usize {
        usize::from(self.layer(state.node) == self.first_player.opponent())
    }

    #[inline]
    fn score(&self, state: &State) -> i64 {
        let number = match self.first_binary_leaf {
            Some(first_leaf) => state.node.checked_sub(first_leaf),
            None => Some(self.structure[state.node])
                .filter(TreeNode::is_leaf)
                .map(|leaf| leaf.first_leaf),
        };
        let leaf = number
            .and_then(|number| self.structure.scores.units.get(number as usize).copied())
            .unwrap_or(0);
        self.sign() * leaf
    }

    fn remaining(&self, state: &State) -> u32 {
        self.structure[state.node].height.into()
    }
}

impl Tree {
    /// Turns a leaf's value into the first player's score.
    #[inline]
    fn sign(&self) -> i64 {
        if self.first_player == Role::Max {
            1
        } else {
            -1
        }
    }

    #[inline(never)]
    fn branches(&self, node: Id) -> ActionList<Action> {
        if self.layer(node) == Role::Chance {
            return ActionList::from_iter([Action::Left]);
        }
        let children = self.structure[node].children();
        children
            .map(|child| self.structure.action_to(child))
            .collect()
    }

    #[inline(never)]
    fn after(&self, state: State, action: Action, chance: &mut impl Chance) -> State {
        if self.layer(state.node) == Role::Chance {
            const PARTS: u32 = 1_000_000;
            let drawn = (f64::from(chance.below(PARTS)) + 0.5) / f64::from(PARTS);
            State::at(self.outcome_at(state.node, drawn))
        } else {
            State::at(self.structure[state.node].first_child + action.index())
        }
    }

    /// The child of a chance node that a uniform random number between 0 and 1 selects.
    #[cold]
    fn outcome_at(&self, node: Id, drawn: f64) -> Id {
        let mut total = 0.0;
        for (child, probability) in self.structure.outcomes(node) {
            total += probability;
            if drawn < total {
                return child;
            }
        }
        unreachable!("the probabilities add up to 1")
    }
}

impl Rules for Tree {
    const OBJECTIVE: Objective = Objective::Score;

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        RuleOptions::params()
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let rules = RuleOptions::read(rules);
        let options = Options {
            depth: Some(rules.random_depth).filter(|&depth| depth > 0),
            branching: Some(rules.branching).filter(|&branching| branching > 1),
            layers: rules.layers,
            shuffle: rules.shuffle,
            prefix: "",
        };
        let mut tree = options.tree(options.depth.is_none().then_some(map), dice)?;
        if rules.root == Role::Min {
            tree.set_max_first(false);
        }
        Ok(tree)
    }

    fn reading(&self) -> String {
        let structure = &self.structure;
        let (leaves, depth) = (grouped(structure.scores.units.len() as u64), self.depth());
        let branches = match structure.branching() {
            Some(branches) => branches.to_string(),
            None => format!("up to {}", structure.most_branches()),
        };
        let root = structure.name(ROOT).unwrap_or("the root");
        let layers = self.layers[..depth.into()].iter().map(|layer| layer.name());
        format!(
            "{}: {leaves} leaves, depth {depth}, {branches} branches a node; from {root} down {}",
            self.form,
            layers.format(", ")
        )
    }

    fn settled(&self) -> Option<Level> {
        Some(Level::new("", &writing::write(self).text))
    }

    fn migrate(map: &str, _: &BTreeMap<String, String>) -> Option<Level> {
        migration::level(map)
    }

    fn warnings(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// A player that fails might have ended at its worst leaf.
    fn unfinished_score(&self, state: &State, ticks_left: usize, _: usize) -> i64 {
        let scores = self.leaves(state).iter().map(|leaf| self.sign() * leaf);
        let worst = if self.player(state) == 0 {
            scores.min()
        } else {
            scores.max()
        };
        worst
            .filter(|_| ticks_left > 0)
            .unwrap_or_else(|| self.score(state))
    }

    fn fields(&self, state: &State) -> Json {
        let leaf = Some(&self.structure[state.node]).filter(|node| node.is_leaf());
        json!({
            "path": self.structure.path(state.node),
            "leaf": leaf.map(|leaf| leaf.first_leaf),
            "value": leaf.map(|leaf| json_number(self.structure.score(leaf))),
        })
    }

    fn details(&self, state: &State) -> Json {
        json!({
            "leaves": self.structure.scores.as_json(self.leaves(state)),
            "maximises": self.maximises(state),
            "layer": self.layer(state.node).name().to_lowercase(),
            "branches": self.structure[state.node].branches,
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let is_in_tree = (state.node as usize) < self.structure.nodes.len();
        vec![(is_in_tree, "play stays in the tree")]
    }
}
