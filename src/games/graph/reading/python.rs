//! Graphs in Python or JSON: adjacency lists or lists of edges, with estimates and positions.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cursor::Cursor;
use super::draft::{Draft, ESTIMATE, FROM, GOAL, NAME, START, TO, WEIGHT, Way};
use super::literal::Entry;
use super::literal::Literal::{self, Atom, Dict, List};
use super::tokens::{Kind, Token};
use crate::model::Error;

/// A dict with one of these keys holds the parts of a problem, and is not itself the graph.
const GRAPH: &[&str] = &[
    "graph",
    "edges",
    "links",
    "adjacency",
    "adjacency_list",
    "adj",
];

const TRUE: &[&str] = &["true", "1"];

pub(super) fn read<'a>(mut cursor: Cursor<'_, 'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
    while cursor.peek().is_some() {
        cursor.take_if(|token| token.says(&["const", "let", "var"]));
        let name = cursor.take_if(Token::is_text);
        if cursor.take(":") {
            // A type annotation.
            while cursor.take_if(|token| !token.is("={")).is_some() {}
        }
        if name.is_some() && !cursor.take("=") {
            return Err(
                cursor.expected("`=`; keep only the graph, its estimates, `start` and `goal`")
            );
        }
        match cursor.peek().map(|token| &*token.text) {
            Some("UndirectedGraph") => draft.is_directed = Some(false),
            Some("DiGraph" | "nx.DiGraph") => draft.is_directed = Some(true),
            _ => {}
        }
        part(name, &Literal::parse(&mut cursor)?, draft)?;
        cursor.take(",;");
    }
    Ok(())
}

/// Reads a variable or a field, by its name where that is well known and otherwise by its shape.
fn part<'a>(
    name: Option<&Token<'a>>,
    value: &Literal<'_, 'a>,
    draft: &mut Draft<'a>,
) -> Result<(), Error> {
    let is_named = |words: &[&str]| name.is_some_and(|name| name.says(words));
    let name_has = |stems: &[&str]| {
        name.is_some_and(|name| {
            stems
                .iter()
                .any(|stem| name.text.to_lowercase().contains(stem))
        })
    };
    let has_key = |words| {
        value
            .entries()
            .iter()
            .any(|(key, _)| key.atom().is_some_and(|key| key.says(words)))
    };
    let is_estimate = |(key, value): &Entry<'_, '_>| {
        key.atom().is_some() && value.atom().is_some_and(Token::is_number)
    };
    match value {
        Atom(node) if is_named(START) => draft.starts.push((*node).clone()),
        Atom(node) if is_named(GOAL) => draft.goals.push((*node).clone()),
        Atom(kind) if kind.says(&["directed", "undirected"]) => {
            draft.is_directed = Some(kind.says(&["directed"]))
        }
        Atom(flag) if name_has(&["directed"]) => {
            draft.is_directed = Some(flag.says(TRUE) != name_has(&["undirected"]))
        }
        // A title, say.
        Atom(_) => {}
        List(_, items) if items.is_empty() => {}
        List(_, goals) if is_named(GOAL) => {
            for goal in goals {
                draft.goals.push(atom(goal, draft)?.clone());
            }
        }
        List(_, nodes) if is_named(&["nodes", "vertices"]) => {
            for value in nodes {
                let name = value.field(NAME).map_or_else(|| atom(value, draft), Ok)?;
                node(name, value, draft)?;
            }
        }
        Dict(_, parts) if has_key(GRAPH) => {
            for (name, value) in parts {
                part(name.atom(), value, draft)?;
            }
        }
        Dict(_, entries)
            if name_has(&["pos", "coord", "location"])
                || (is_named(&["nodes"]) && !entries.iter().all(is_estimate)) =>
        {
            for (name, value) in entries {
                node(atom(name, draft)?, value, draft)?;
            }
        }
        Dict(_, entries) if is_named(ESTIMATE) || entries.iter().all(is_estimate) => {
            for (name, value) in entries {
                draft.estimate(atom(name, draft)?, atom(value, draft)?)?;
            }
        }
        _ if !draft.edges.is_empty() => {
            let message = "this looks like a second graph; keep only the one that has the weights, or \
                           call this `h` if it holds estimates or `positions` if it holds positions";
            return Err(draft.error(value.offset(), message));
        }
        List(offset, rows) if may_be_lists_by_index(rows) => {
            let message = "these could be edges or each node's neighbours; write neighbours as a \
                           dict, `{0: [1, 2]}`, or edges as tuples of names in quotes";
            return Err(draft.error(*offset, message));
        }
        List(_, edges) => {
            if name_has(&["directed"]) {
                draft.is_directed = Some(!name_has(&["undirected"]));
            }
            edges.iter().try_for_each(|value| edge(value, draft))?
        }
        Dict(offset, entries) if may_have_weights_first(entries) => {
            let message = "in these pairs either number could be the node; write each node's \
                           neighbours as a dict, `{node: weight}`";
            return Err(draft.error(*offset, message));
        }
        Dict(_, entries) => adjacency(entries, draft)?,
    }
    Ok(())
}

fn atom<'t, 'a>(value: &Literal<'t, 'a>, draft: &Draft<'_>) -> Result<&'t Token<'a>, Error> {
    value
        .atom()
        .ok_or_else(|| draft.error(value.offset(), "expected a single name or number"))
}

/// A node with its position as `(x, y)`, or with fields such as `{"h": 7, "x": 1, "y": 2}`.
fn node<'a>(name: &Token<'a>, value: &Literal<'_, 'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
    draft.node(name)?;
    let position = match value {
        List(_, items) => items.iter().filter_map(Literal::atom).collect_tuple(),
        _ => value.field(&["x"]).zip(value.field(&["y"])),
    };
    if let Some((x, y)) = position {
        draft.position(name, &x.text, &y.text)?;
    }
    value
        .field(ESTIMATE)
        .map_or(Ok(()), |estimate| draft.estimate(name, estimate))
}

/// `("A", "B", 4)` or `{"from": "A", "to": "B", "weight": 4}`.
fn edge(value: &Literal<'_, '_>, draft: &mut Draft<'_>) -> Result<(), Error> {
    let (ends, weight) = match (value.items(), value.field(FROM).zip(value.field(TO))) {
        ([Atom(from), Atom(to)], _) => ([*from, *to], None),
        ([Atom(from), Atom(to), last], _) => ([*from, *to], weight(last, draft)?),
        (_, Some((from, to))) => ([from, to], weight(value, draft)?),
        _ => {
            let message = "expected an edge such as `(\"A\", \"B\", 4)`; a matrix is read only as \
                           CSV, with names above and before it";
            return Err(draft.error(value.offset(), message));
        }
    };
    let way = match value.field(&["directed", "oneway", "one_way"]) {
        Some(flag) if flag.says(TRUE) => Way::One,
        Some(_) => Way::Both,
        None => Way::Pair,
    };
    draft.edge(ends, weight, way)
}

/// A number, or the weight among an edge's fields.
fn weight<'t, 'a>(
    value: &Literal<'t, 'a>,
    draft: &Draft<'_>,
) -> Result<Option<&'t Token<'a>>, Error> {
    let is_other_number = |(key, value): &Entry<'_, '_>| {
        let is_end = key
            .atom()
            .is_some_and(|key| key.says(FROM) || key.says(TO) || key.says(NAME));
        !is_end && value.atom().is_some_and(Token::is_number)
    };
    let weight = value.atom().or(value.field(WEIGHT));
    let is_list = !value.items().is_empty();
    if weight.is_none() && (is_list || value.entries().iter().any(is_other_number)) {
        let message =
            "it is not clear which number is the weight; give just one, or call it `weight`";
        return Err(draft.error(value.offset(), message));
    }
    Ok(weight)
}

/// Whether each row lists numbers of other rows, which all list it in turn.
fn may_be_lists_by_index(rows: &[Literal<'_, '_>]) -> bool {
    let index = |item: &Literal<'_, '_>| {
        item.atom()
            .filter(|atom| atom.kind == Kind::Word)?
            .text
            .parse::<usize>()
            .ok()
    };
    let lists = |row: Option<usize>, node| {
        let row = row.and_then(|row| rows.get(row));
        row.is_some_and(|row| row.items().iter().any(|item| index(item) == Some(node)))
    };
    let mut numbered = rows.iter().enumerate();
    numbered.all(|(node, row)| {
        (1..=3).contains(&row.items().len())
            && row.items().iter().all(|item| lists(index(item), node))
    })
}

/// A pair of numbers is a neighbour and then a weight, unless only the second ones are all keys.
fn may_have_weights_first(entries: &[Entry<'_, '_>]) -> bool {
    let keys = FxHashSet::from_iter(
        entries
            .iter()
            .filter_map(|(key, _)| Some(&key.atom()?.text)),
    );
    let items = entries
        .iter()
        .flat_map(|(_, neighbours)| neighbours.items());
    let mut pairs = items.filter_map(|item| match item.items() {
        [Atom(first), Atom(second)] if first.is_number() && second.is_number() => {
            Some((first, second))
        }
        _ => None,
    });
    pairs.clone().any(|(first, _)| !keys.contains(&first.text))
        && pairs.all(|(_, second)| keys.contains(&second.text))
}

fn adjacency(entries: &[Entry<'_, '_>], draft: &mut Draft<'_>) -> Result<(), Error> {
    for (key, neighbours) in entries {
        if let [Atom(from), Atom(to)] = key.items() {
            draft.edge([from, to], weight(neighbours, draft)?, Way::Listed)?;
            continue;
        }
        let from = atom(key, draft)?;
        draft.node(from)?;
        match neighbours {
            Dict(_, entries) => {
                for (to, value) in entries {
                    draft.edge([from, atom(to, draft)?], weight(value, draft)?, Way::Listed)?;
                }
            }
            List(_, items) if !items.is_empty() => {
                for item in items {
                    let (to, weight) = neighbour(item, draft)?;
                    draft.edge([from, to], weight, Way::Listed)?;
                }
            }
            Atom(word) if !word.says(&["none", "null"]) => {
                return Err(draft.error(word.offset, "expected a list or a dict of neighbours"));
            }
            _ => draft.has_empty_list = true,
        }
    }
    Ok(())
}

/// `"B"`, `("B", 4)`, `(4, "B")`, `{"B": 4}` or `{"to": "B", "cost": 4}`.
fn neighbour<'t, 'a>(
    item: &Literal<'t, 'a>,
    draft: &Draft<'_>,
) -> Result<(&'t Token<'a>, Option<&'t Token<'a>>), Error> {
    let is_bare_number = |token: &Token<'_>| token.kind == Kind::Word && token.is_number();

    let named = item.atom().or(item.field(TO)).or(item.field(NAME));
    match (item.items(), item.entries(), named) {
        ([Atom(cost), Atom(to)], ..) if is_bare_number(cost) && !is_bare_number(to) => {
            Ok((to, Some(cost)))
        }
        ([Atom(to), value], ..) => Ok((to, weight(value, draft)?)),
        (_, [(Atom(to), Atom(cost))], _) if cost.is_number() => Ok((to, Some(cost))),
        (_, [], Some(to)) => Ok((to, None)),
        (.., Some(to)) => Ok((to, weight(item, draft)?)),
        _ => Err(draft.error(
            item.offset(),
            "expected a neighbour, such as `\"B\"` or `(\"B\", 4)`",
        )),
    }
}
