//! What a reader has found in a text, before the rule settings decide what it left open.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::tokens::{Kind, Token, number};
use crate::model::Error;
use crate::model::text::{excerpt, grouped};
use crate::scene::Point;

/// The most nodes, and the most edges, that a text may list.
const LIMIT: usize = 250_000;
const LONGEST_NAME: usize = 60;
const LARGEST_NUMBER: f64 = 1e9;

// The words by which files name their parts.
pub(super) const START: &[&str] = &[
    "start",
    "start_node",
    "start_state",
    "initial",
    "initial_state",
    "source",
    "src",
];
pub(super) const GOAL: &[&str] = &[
    "goal",
    "goals",
    "goal_node",
    "goal_state",
    "target",
    "end",
    "end_node",
    "dest",
    "destination",
];
pub(super) const FROM: &[&str] = &["from", "source", "src", "start", "origin", "u", "node1"];
pub(super) const TO: &[&str] = &[
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "end",
    "v",
    "node2",
];
pub(super) const NAME: &[&str] = &[
    "node",
    "name",
    "id",
    "city",
    "state",
    "neighbor",
    "neighbour",
];
pub(super) const WEIGHT: &[&str] = &["weight", "cost", "distance", "dist", "length", "w"];
pub(super) const ESTIMATE: &[&str] = &["h", "heuristic", "heuristics", "estimate", "estimates"];

/// The weight or the estimate that `text` gives, if it is a number from 0 to a billion.
pub(in crate::games::graph) fn cost(text: &str) -> Option<f64> {
    let cost = number(text).filter(|cost| (0.0..=LARGEST_NUMBER).contains(cost));
    // `abs` turns -0 into 0.
    cost.map(f64::abs)
}

/// What the text says of an edge's direction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Way {
    One,
    Both,
    /// Two names side by side, which go both ways unless something says otherwise.
    Pair,
    /// A neighbour in an adjacency list or matrix.
    Listed,
}

impl Way {
    /// What an `edge` such as `->` or `--` says.
    pub fn of(edge: &Token<'_>) -> Self {
        if edge.kind == Kind::Arrow {
            Self::One
        } else {
            Self::Both
        }
    }
}

pub(super) struct DraftEdge {
    pub from: usize,
    pub to: usize,
    pub weight: Option<f64>,
    pub way: Way,
    pub offset: usize,
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    source: &'a str,
    /// In the order of their first mention, each with its position.
    pub nodes: IndexMap<String, Option<Point>, FxBuildHasher>,
    pub edges: Vec<DraftEdge>,
    /// These may come before the edges that name their nodes.
    pub estimates: Vec<(Token<'a>, f64)>,
    pub starts: Vec<Token<'a>>,
    pub goals: Vec<Token<'a>>,
    pub size: Option<Point>,
    /// What the text says of the graph as a whole.
    pub is_directed: Option<bool>,
    /// Whether an adjacency list gives some node no neighbours.
    pub has_empty_list: bool,
    pub warnings: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            ..Self::default()
        }
    }

    pub fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(message).at_offset(self.source, offset)
    }

    /// The number of the node with this name, which is added if it is new.
    pub fn node(&mut self, name: &Token<'_>) -> Result<usize, Error> {
        let text = name.text.trim();
        if let Some(node) = self.nodes.get_index_of(text) {
            return Ok(node);
        }
        let is_name = text.contains(char::is_alphanumeric) && !text.contains(char::is_control);
        if !is_name || text.chars().count() > LONGEST_NAME {
            let message = format!(
                "`{}` cannot be a node's name; use up to {LONGEST_NAME} characters, with a letter \
                 or a digit among them",
                excerpt(text)
            );
            return Err(self.error(name.offset, message));
        }
        self.check_room(self.nodes.len(), "nodes", name)?;
        Ok(self.nodes.insert_full(text.to_owned(), None).0)
    }

    pub fn edge(
        &mut self,
        [from, to]: [&Token<'_>; 2],
        weight: Option<&Token<'_>>,
        way: Way,
    ) -> Result<(), Error> {
        self.check_room(self.edges.len(), "edges", to)?;
        let edge = DraftEdge {
            from: self.node(from)?,
            to: self.node(to)?,
            weight: weight
                .map(|weight| self.cost(weight, "a weight"))
                .transpose()?,
            way,
            offset: to.offset,
        };
        self.edges.push(edge);
        Ok(())
    }

    pub fn estimate(&mut self, name: &Token<'a>, value: &Token<'_>) -> Result<(), Error> {
        let estimate = self.cost(value, "an estimate")?;
        self.estimates.push((name.clone(), estimate));
        Ok(())
    }

    pub fn position(&mut self, name: &Token<'_>, x: &str, y: &str) -> Result<(), Error> {
        let node = self.node(name)?;
        self.nodes[node] = Some(self.point(name.offset, x, y)?);
        Ok(())
    }

    pub fn point(&self, offset: usize, x: &str, y: &str) -> Result<Point, Error> {
        match [x, y].map(|text| number(text).filter(|value| value.abs() <= LARGEST_NUMBER)) {
            [Some(x), Some(y)] => Ok(Point::new(x as f32, y as f32)),
            _ => Err(self.error(
                offset,
                "expected two numbers for x and y, such as 3 and 4.5",
            )),
        }
    }

    pub fn cost(&self, token: &Token<'_>, what: &str) -> Result<f64, Error> {
        cost(&token.text).ok_or_else(|| {
            let message = format!(
                "`{}` is not {what}; write a number such as 4 or 2.5, from 0 to a billion and not \
                 negative",
                excerpt(&token.text)
            );
            self.error(token.offset, message)
        })
    }

    fn check_room(&self, count: usize, what: &str, token: &Token<'_>) -> Result<(), Error> {
        if count < LIMIT {
            return Ok(());
        }
        let limit = grouped(LIMIT as u64);
        let message = format!("this is past the limit of {limit} {what}; use a smaller graph");
        Err(self.error(token.offset, message))
    }
}
