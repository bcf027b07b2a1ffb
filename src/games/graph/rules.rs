//! A step, the result, how a level is loaded, and what programs are told.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::game::PAGE;
use super::reading::{self, Options};
use super::{Action, Graph, State, generator};
use crate::model::{ActionList, Chance, Dice, Error, Game, Level, Objective, Outcome, Rules};
use crate::params::{Param, Settings};

/// The rule settings under which a map's own text decides everything.
pub(super) const PLAIN_RULES: &[(&str, &str)] =
    &[("start", "auto"), ("goal", "auto"), ("edges", "auto")];

const ACTIONS: [(Action, char, &str); PAGE + 1] = {
    let letters = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let mut actions = [(Action::NextPage, '+', "More edges"); PAGE + 1];
    let mut index = 0;
    while index < PAGE {
        actions[index] = (Action::Take(index as u8), letters[index] as char, "Edge");
        index += 1;
    }
    actions
};

impl Game for Graph {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "graph";
    const ACTIONS: &'static [(Action, char, &'static str)] = &ACTIONS;

    fn start(&self) -> State {
        State {
            node: self.diagram.start,
            page: 0,
            cost_bits: 0.0_f64.to_bits(),
            trail: rpds::List::new_sync(),
        }
    }

    fn actions(&self, state: &State) -> ActionList<Action> {
        let has_pages = self.successors(state.node).len() > PAGE;
        let edges = (0..self.page(state).len()).map(Action::taking);
        edges.chain(has_pages.then_some(Action::NextPage)).collect()
    }

    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        match action {
            Action::Take(index) => {
                let (next, weight) = self.page(state)[usize::from(index)];
                state.trail.push_front_mut(state.node);
                state.cost_bits = (f64::from_bits(state.cost_bits) + weight).to_bits();
                (state.node, state.page) = (next, 0);
            }
            Action::NextPage => {
                let pages = self.successors(state.node).len().div_ceil(PAGE);
                state.page = (state.page + 1) % pages;
            }
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        match self.edges_to_goal[state.node] {
            Some(0) => Some(Outcome::Win),
            Some(_) => None,
            None => Some(Outcome::Loss),
        }
    }

    /// The cost so far, rounded and negated. A dead end also costs all the graph's weights, so that
    /// it never scores better than a path to the goal.
    fn score(&self, state: &State) -> i64 {
        let is_stranded = self.outcome(state) == Some(Outcome::Loss) && !state.trail.is_empty();
        let penalty = match is_stranded {
            true => self.diagram.edges.iter().map(|edge| edge.weight).sum(),
            false => 0.0,
        };
        -((state.cost() + penalty).round() as i64)
    }

    fn remaining(&self, state: &State) -> u32 {
        self.edges_to_goal[state.node].unwrap_or(0)
    }
}

impl Rules for Graph {
    const OBJECTIVE: Objective = Objective::WinThenCost;
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        Options::params()
    }

    fn load(map: &str, rules: &Settings, _: &mut Dice) -> Result<Self, Error> {
        reading::read(map, &Options::read(rules))
    }

    fn reading(&self) -> String {
        self.diagram.summary()
    }

    fn settled(&self) -> Option<Level> {
        let level = Level::new("", &self.diagram.text());
        let with_rule = |level: Level, &(name, value): &(&str, &str)| level.with_rule(name, value);
        Some(PLAIN_RULES.iter().fold(level, with_rule))
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        (state.node, state.page)
    }

    fn cost(&self, state: &State) -> Option<f64> {
        Some(state.cost())
    }

    /// Worse than any path within the limit, since arriving must always score better.
    fn unfinished_score(&self, _: &State, _: usize, max_ticks: usize) -> i64 {
        let weights = self.diagram.edges.iter().map(|edge| edge.weight);
        -((weights.fold(1.0, f64::max) * (max_ticks + 1) as f64).ceil() as i64)
    }

    fn fields(&self, state: &State) -> Json {
        json!({ "node": self.names[state.node], "cost": state.cost() })
    }

    fn details(&self, state: &State) -> Json {
        let edge = |(index, &(to, cost)): (usize, &(usize, f64))| {
            let edge = json!({ "to": self.names[to], "cost": cost, "h": self.estimate(to) });
            (Self::letter(Action::taking(index)).to_string(), edge)
        };
        let goals = self.diagram.goals.iter().map(|&goal| &self.names[goal]);
        json!({
            "goals": goals.collect_vec(),
            "h": self.estimate(state.node),
            "edges": Json::Object(self.page(state).iter().enumerate().map(edge).collect()),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let is_paid = self.cost_of(&state.path()) == state.cost();
        vec![(is_paid, "the cost is that of the edges walked")]
    }
}
