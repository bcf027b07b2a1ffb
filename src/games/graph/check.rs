//! The heuristic check, over every node.

use super::{Action, Graph, heuristic};
use crate::model::{Error, Game};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

impl Checkable for Graph {
    const LANGUAGE: &'static Language = &heuristic::LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        let graph = self;
        Ok(Nodes { graph, formula })
    }
}

struct Nodes<'a> {
    graph: &'a Graph,
    formula: &'a Formula,
}

impl StateSpace for Nodes<'_> {
    type State = usize;
    type Key = usize;

    fn starts(&self) -> Vec<usize> {
        (0..self.graph.names.len()).collect()
    }

    fn key(&self, &node: &usize) -> usize {
        node
    }

    fn successors(&self, &node: &usize) -> Vec<(char, usize)> {
        let edges = self.graph.successors(node).iter().enumerate();
        let lettered = edges.map(|(index, &(to, _))| (Graph::letter(Action::taking(index)), to));
        lettered.collect()
    }

    fn cost(&self, &from: &usize, &to: &usize) -> f64 {
        self.graph.cost_of(&[from, to])
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.graph.is_goal(node)
    }

    fn estimate(&mut self, &node: &usize) -> Result<f64, Undefined> {
        heuristic::value(self.formula, self.graph, node)
    }

    fn draw(&self, &node: &usize) -> String {
        self.graph.names[node].clone()
    }
}
