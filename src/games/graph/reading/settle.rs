//! Decides what a text left open, from its own evidence or from the rule settings, or else refuses it.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::doubts;
use super::draft::{Draft, DraftEdge, Way, cost};
use super::tokens::Token;
use crate::games::graph::Graph;
use crate::games::graph::agents::cheapest_path;
use crate::games::graph::diagram::{Diagram, Edge, Node};
use crate::model::Error;
use crate::model::text::excerpt;
use crate::params::parameters;

const AUTO: &str = "auto";

parameters! {
    pub(in crate::games::graph) struct Options<'a> {
        group "Rules":
        /// A node's name. `auto` is the start that the file names, or else S.
        start: &'a str = AUTO => "Start";
        /// A node's name, or several with commas between. `auto` is the goal that the file names, or
        /// else G.
        goal: &'a str = AUTO => "Goal";
        /// Which way the edges go that are written with neither -> nor --.
        edges: Option<bool> = None,
            in [(AUTO, None), ("both-ways", Some(false)), ("one-way", Some(true))] => "Edges";
        /// The weight of an edge that has none. `auto` is 1 if no edge has a weight.
        missing_weight: &'a str = AUTO => "Missing weight", advanced;
    }
}

pub(super) fn graph(draft: &Draft<'_>, options: &Options<'_>) -> Result<Graph, Error> {
    doubts::check_is_graph(draft)?;
    doubts::check_for_stray_estimates(draft)?;
    let missing_weight = missing_weight(draft, options.missing_weight)?;
    let (nodes, numbers) = sorted_nodes(draft)?;
    let starts = ends(draft, &nodes, ("start", options.start), &draft.starts, "S")?;
    let goals = ends(draft, &nodes, ("goal", options.goal), &draft.goals, "G")?;
    let [start] = starts[..] else {
        return Err(Error::new(
            "there are several starts; name one with the rule `start`",
        ));
    };
    let is_directed = options.edges.or(draft.is_directed);
    if is_directed.is_none() {
        doubts::check_pairs_go_both_ways(draft)?;
    }
    let build = |are_lists_directed: bool, mut warnings: Vec<String>| {
        let is_one_way = |edge: &DraftEdge| match edge.way {
            Way::One => true,
            Way::Both => false,
            Way::Pair => is_directed.unwrap_or(false),
            Way::Listed => are_lists_directed,
        };
        let edges = draft.edges.iter().map(|edge| Edge {
            from: numbers[edge.from],
            to: numbers[edge.to],
            weight: edge.weight.unwrap_or(missing_weight),
            is_one_way: is_one_way(edge),
        });
        let diagram = Diagram {
            edges: merged(edges, &nodes, &mut warnings),
            nodes: nodes.clone(),
            start,
            goals: goals.clone(),
            size: draft.size,
        };
        Graph::new(diagram, warnings)
    };

    let mut warnings = draft.warnings.clone();
    if is_directed.is_some() || !doubts::are_lists_in_doubt(draft) {
        return Ok(build(is_directed.unwrap_or(true), warnings));
    }
    let doubt = "each edge is listed at only one of its ends";
    warnings.push(format!(
        "{doubt}, and was read as one way; if not, set the rule `edges=both-ways`"
    ));
    let graph = build(true, warnings);
    let least_cost = |graph: &Graph| cheapest_path(graph).map(|path| graph.cost_of(&path));
    if least_cost(&graph) == least_cost(&build(false, Vec::new())) {
        return Ok(graph);
    }
    let message = format!(
        "{doubt}, and the answer depends on whether it can be walked back; set the rule \
         `edges=one-way` or `edges=both-ways`"
    );
    Err(draft.error(draft.edges[0].offset, message))
}

fn missing_weight(draft: &Draft<'_>, rule: &str) -> Result<f64, Error> {
    let unweighted = || draft.edges.iter().filter(|edge| edge.weight.is_none());
    match unweighted().next() {
        _ if rule != AUTO => cost(rule).ok_or(Error::new(
            "the rule `missing_weight` takes a number from 0 to a billion",
        )),
        Some(edge) if unweighted().count() < draft.edges.len() => {
            let message = "this edge has no weight, though others have; give it one, or set the \
                           rule `missing_weight`, such as `missing_weight=1`";
            Err(draft.error(edge.offset, message))
        }
        _ => Ok(1.0),
    }
}

/// The nodes in the order of their names, and the place that each node of the draft has among them.
/// Whole numbers go by value, and case is ignored.
fn sorted_nodes(draft: &Draft<'_>) -> Result<(Vec<Node>, Vec<usize>), Error> {
    let mut estimates = vec![None; draft.nodes.len()];
    for (token, estimate) in &draft.estimates {
        let name = excerpt(&token.text);
        let Some(node) = draft.nodes.get_index_of(token.text.trim()) else {
            let message = format!("`{name}` has an estimate but is in no edge; check its spelling");
            return Err(draft.error(token.offset, message));
        };
        if estimates[node]
            .replace(*estimate)
            .is_some_and(|other| other != *estimate)
        {
            return Err(draft.error(
                token.offset,
                format!("`{name}` has two estimates; keep one"),
            ));
        }
    }
    let sorted = draft
        .nodes
        .iter()
        .enumerate()
        .sorted_by_cached_key(|(_, (name, _))| {
            (name.parse().unwrap_or(u64::MAX), name.to_lowercase(), *name)
        });
    let mut numbers = vec![0; draft.nodes.len()];
    let nodes = sorted
        .enumerate()
        .map(|(number, (index, (name, &position)))| {
            numbers[index] = number;
            let (name, estimate) = (name.clone(), estimates[index]);
            Node {
                name,
                estimate,
                position,
            }
        });
    Ok((nodes.collect(), numbers))
}

/// The nodes that a rule names, or else those that the text names, or else the `usual` one.
fn ends(
    draft: &Draft<'_>,
    nodes: &[Node],
    (rule, value): (&str, &str),
    written: &[Token<'_>],
    usual: &str,
) -> Result<Vec<usize>, Error> {
    let numbers: FxHashMap<&str, usize> = nodes
        .iter()
        .map(|node| node.name.as_str())
        .zip(0..)
        .collect();
    let find = |name: &str| {
        let name = name.trim();
        let in_any_case = || {
            nodes
                .iter()
                .positions(|node| node.name.eq_ignore_ascii_case(name))
        };
        numbers
            .get(name)
            .copied()
            .or_else(|| in_any_case().exactly_one().ok())
            .ok_or_else(|| {
                let some = nodes.iter().take(8).map(|node| &node.name).join(", ");
                let name = excerpt(name);
                Error::new(format!(
                    "no node is called `{name}`; set the rule `{rule}` to one, such as: {some}"
                ))
            })
    };
    let placed = |token: &Token<'_>| {
        find(&token.text).map_err(|error| draft.error(token.offset, error.to_string()))
    };
    let ends: Vec<usize> = match value {
        AUTO if written.is_empty() => vec![find(usual)?],
        AUTO => written.iter().map(placed).try_collect()?,
        name if numbers.contains_key(name) => vec![find(name)?],
        names => names.split(',').map(find).try_collect()?,
    };
    Ok(ends.into_iter().sorted().dedup().collect())
}

/// `edges` in order, without loops and with only the cheapest from one node to another. Opposite
/// arrows of one weight become one edge.
fn merged(
    edges: impl Iterator<Item = Edge>,
    nodes: &[Node],
    warnings: &mut Vec<String>,
) -> Vec<Edge> {
    let mut weights = BTreeMap::new();
    let mut left_out = None;
    for edge in edges {
        for (from, to) in edge.directions() {
            let least = weights.entry((from, to)).or_insert(edge.weight);
            if from == to || *least != edge.weight {
                left_out.get_or_insert((from, to));
            }
            *least = edge.weight.min(*least);
        }
    }
    warnings.extend(left_out.map(|(from, to)| {
        let (from, to) = (&nodes[from].name, &nodes[to].name);
        format!(
            "loops, and the dearer of parallel edges, are left out, such as one from {from} to {to}"
        )
    }));
    let edges = weights.iter().map(|(&(from, to), &weight)| Edge {
        from,
        to,
        weight,
        is_one_way: weights.get(&(to, from)) != Some(&weight),
    });
    edges
        .filter(|edge| edge.is_one_way || edge.from < edge.to)
        .collect()
}
