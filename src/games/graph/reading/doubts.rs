//! Signs that a text may mean something other than what was read from it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, DraftEdge, ESTIMATE, NAME, Way};
use super::tokens::number;
use crate::model::Error;

fn name<'d>(draft: &'d Draft<'_>, node: usize) -> &'d str {
    draft.nodes.get_index(node).map_or("", |(name, _)| name)
}

/// A grid that is three cells wide has the form of an edge list.
pub(super) fn check_is_graph(draft: &Draft<'_>) -> Result<(), Error> {
    let is_row = |edge: &DraftEdge| edge.way == Way::Pair && edge.weight.is_some();
    let is_cell = |name: &String| ["0", "1", "S", "G"].contains(&name.as_str());
    let is_maze = draft.nodes.len() > 2
        && draft.nodes.keys().all(is_cell)
        && draft.edges.iter().all(|edge| edge.weight <= Some(1.0));
    let is_matrix = matches!(&draft.edges[..], [first, second, third]
        if [first.from, second.to].map(|node| name(draft, node)) == ["0"; 2] && third.weight == Some(0.0));
    let is_free = |is_loop| {
        draft.edges.iter().any(|edge| {
            edge.way == Way::Listed && edge.weight == Some(0.0) && (edge.from == edge.to) == is_loop
        })
    };
    if is_free(true) && is_free(false) {
        Err(Error::new(
            "a weight of 0 may mean no edge here; leave out what is no edge, and each node's 0 to itself",
        ))
    } else if draft.nodes.is_empty() {
        Err(Error::new(
            "there is no graph here; write one edge a line, as `S A 4`",
        ))
    } else if (is_maze || is_matrix) && !draft.edges.is_empty() && draft.edges.iter().all(is_row) {
        Err(Error::new(
            "this looks like a grid of numbers; if its rows are edges, write them as `0 -- 1 4`",
        ))
    } else {
        Ok(())
    }
}

/// `A 7` and `h A 7` have the form of edges, but may be meant as estimates.
pub(super) fn check_for_stray_estimates(draft: &Draft<'_>) -> Result<(), Error> {
    let is_number = |node| number(name(draft, node)).is_some();
    let has_numbered_nodes = draft.edges.iter().any(|edge| is_number(edge.from));
    let in_lower_case = draft
        .nodes
        .keys()
        .filter(|name| name.starts_with(char::is_lowercase));
    let is_h_odd = in_lower_case.eq(["h"]);
    let is_keyword = |node| {
        ESTIMATE
            .iter()
            .chain(NAME)
            .any(|word| name(draft, node).eq_ignore_ascii_case(word))
    };
    let is_stray = |edge: &&DraftEdge| match edge.weight {
        None => !has_numbered_nodes && is_number(edge.to),
        Some(_) if ![Way::Pair, Way::Listed].contains(&edge.way) => false,
        // The goal's estimate is 0.
        Some(0.0) if is_keyword(edge.from) || is_keyword(edge.to) => true,
        Some(_) if edge.way == Way::Listed => false,
        Some(_) => {
            (is_h_odd && name(draft, edge.from) == "h")
                || (!has_numbered_nodes && is_number(edge.to))
        }
    };
    let message = "this could be an edge or an estimate; write an estimate as `h(A) = 7`, and an \
                   edge as `A -- B 2.5`";
    draft
        .edges
        .iter()
        .find(is_stray)
        .map_or(Ok(()), |edge| Err(draft.error(edge.offset, message)))
}

/// An adjacency list is directed if it lists an edge at both ends, or gives a node no neighbours.
/// Otherwise it may be an undirected graph that was written briefly.
pub(super) fn are_lists_in_doubt(draft: &Draft<'_>) -> bool {
    let listed = draft
        .edges
        .iter()
        .filter(|edge| edge.way == Way::Listed && edge.from != edge.to);
    let ends = FxHashSet::from_iter(listed.clone().map(|edge| (edge.from, edge.to)));
    let is_any_mutual = listed
        .clone()
        .any(|edge| ends.contains(&(edge.to, edge.from)));
    !ends.is_empty() && !is_any_mutual && !draft.has_empty_list
}

/// Pairs of names that come back with another weight suggest a directed graph. A few among very many
/// are only parallel edges.
pub(super) fn check_pairs_go_both_ways(draft: &Draft<'_>) -> Result<(), Error> {
    const EDGES_PER_ACCIDENT: usize = 50;
    let mut weights = FxHashMap::default();
    let pairs = draft
        .edges
        .iter()
        .filter(|edge| edge.way == Way::Pair && edge.from != edge.to);
    let reversed = Vec::from_iter(pairs.filter(|edge| {
        weights.insert((edge.from, edge.to), edge.weight);
        weights
            .get(&(edge.to, edge.from))
            .is_some_and(|weight| *weight != edge.weight)
    }));
    if reversed.len() * EDGES_PER_ACCIDENT <= draft.edges.len() {
        return Ok(());
    }
    let message = "this edge was given the other way round with another weight; set the rule \
                   `edges=one-way`, or `edges=both-ways` to use the cheaper";
    Err(draft.error(reversed[0].offset, message))
}
