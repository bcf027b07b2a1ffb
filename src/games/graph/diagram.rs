//! A graph as plain lists, which the readers make and the drawing tools change, and its plainest text.

use itertools::Itertools;

use crate::model::text::{counted, grouped};
use crate::scene::Point;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub name: String,
    pub estimate: Option<f64>,
    /// Its y grows upwards, as on a map.
    pub position: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: f64,
    pub is_one_way: bool,
}

/// As it comes from a reader, its nodes are sorted by name, and no edge is a loop or a duplicate.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub start: usize,
    pub goals: Vec<usize>,
    /// The board's size. With one, positions are in its units and are not scaled to fit.
    pub size: Option<Point>,
}

/// `name`, in quotes unless it is a single word.
pub(super) fn quoted(name: &str) -> String {
    match name
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_')
    {
        true => name.to_owned(),
        false => serde_json::Value::from(name).to_string(),
    }
}

impl Edge {
    /// From where to where it can be walked.
    pub fn directions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let back = (!self.is_one_way).then_some((self.to, self.from));
        [(self.from, self.to)].into_iter().chain(back)
    }
}

impl Diagram {
    /// An edge list that is read back as the same diagram under the default rules.
    pub fn text(&self) -> String {
        let name = |node: usize| quoted(&self.nodes[node].name);
        let goals = self.goals.iter().map(|&goal| name(goal)).join(", ");
        let mut lines = vec![
            format!("start = {}", name(self.start)),
            format!("goal = {goals}"),
        ];
        let mut is_joined = vec![false; self.nodes.len()];
        for edge in &self.edges {
            let link = if edge.is_one_way { "->" } else { "--" };
            let (from, to) = (name(edge.from), name(edge.to));
            lines.push(format!("{from} {link} {to} {}", edge.weight));
            (is_joined[edge.from], is_joined[edge.to]) = (true, true);
        }
        for (index, node) in self.nodes.iter().enumerate() {
            let name = name(index);
            lines.extend(node.estimate.map(|h| format!("h({name}) = {h}")));
            match node.position {
                Some(Point { x, y }) => lines.push(format!("pos({name}) = {x} {y}")),
                None if !is_joined[index] => lines.push(format!("node = {name}")),
                None => {}
            }
        }
        lines.extend(self.size.map(|Point { x, y }| format!("size = {x} {y}")));
        lines.join("\n")
    }

    /// Such as "5 nodes and 7 edges, both ways; estimates for all; from S to G".
    pub fn summary(&self) -> String {
        let counted = |count: usize, noun| counted(grouped(count as u64), noun);
        let ways = match self.edges.iter().filter(|edge| edge.is_one_way).count() {
            0 => "both ways".to_owned(),
            count if count == self.edges.len() => "one way".to_owned(),
            count => format!("{} of them one way", grouped(count as u64)),
        };
        let is_unweighted = self.edges.iter().all(|edge| edge.weight == 1.0);
        let weights = if is_unweighted {
            ", each of cost 1"
        } else {
            ""
        };
        let estimates = match self.nodes.iter().filter_map(|node| node.estimate).count() {
            0 => "no estimates".to_owned(),
            count if count == self.nodes.len() => "estimates for all".to_owned(),
            count => format!(
                "estimates for {}, and 0 for the rest",
                grouped(count as u64)
            ),
        };
        let mut goals = self.goals.iter().map(|&goal| &self.nodes[goal].name);
        format!(
            "{} and {}, {ways}{weights}; {estimates}; from {} to {}",
            counted(self.nodes.len(), "node"),
            counted(self.edges.len(), "edge"),
            self.nodes[self.start].name,
            goals.join(" or ")
        )
    }
}
