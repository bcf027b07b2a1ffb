//! A tree that is written as a table of each node's children, with another of the leaves' values.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Fault, MOST_PLIES, not_a_leaf, too_deep};
use crate::model::text::excerpt;

/// Each named node's entry, until it has been put in the tree.
type Entries<'a> = IndexMap<String, Option<Draft<'a>>>;

/// The tree that the entries under `top` make, where at least one node is given only by its name.
pub(super) fn resolve(top: Draft<'_>) -> Result<Draft<'_>, Fault<'_>> {
    let first_reference = first_reference(&top);
    let mut entries = Entries::new();
    collect(top, &mut entries)?;
    let parents = entries.values().flatten();
    let parents = parents
        .filter(|entry| !entry.children.is_empty())
        .collect_vec();
    let children = parents.iter().flat_map(|parent| &parent.children);
    let children: FxHashSet<&String> = children.map(|child| &child.name).collect();
    let roots = parents.iter().filter(|node| !children.contains(&node.name));
    let mut root = match roots.collect_vec()[..] {
        [] if parents.is_empty() => return Err(not_a_leaf(first_reference)),
        [] => {
            let message = "every node here is another's child, so this is a graph and not a tree";
            return Err((parents[0].token, message.to_owned()));
        }
        [root] => Draft {
            name: root.name.clone(),
            ..Draft::at(root.token)
        },
        [first, second, ..] => {
            let [one, other] = [first, second].map(|root| excerpt(&root.name));
            let message =
                format!("neither `{one}` nor `{other}` has a parent; a tree has one root");
            return Err((second.token, message));
        }
    };
    fill_in(&mut root, &mut entries, 0)?;
    Ok(root)
}

fn first_reference<'a>(node: &Draft<'a>) -> &'a str {
    let child = node.children.iter().find(|child| child.has_references());
    child.map_or(node.token, first_reference)
}

/// Finds the entries, whatever dictionaries and lists they are in.
fn collect<'a>(node: Draft<'a>, entries: &mut Entries<'a>) -> Result<(), Fault<'a>> {
    let is_listed = |child: &Draft<'_>| {
        child.is_reference() || (child.name.is_empty() && child.value.is_some())
    };
    if node.name.is_empty() || !node.children.iter().all(is_listed) {
        return (node.children.into_iter()).try_for_each(|child| collect(child, entries));
    }
    let earlier = entries.get(&node.name).and_then(Option::as_ref);
    let has_children = earlier.is_some_and(|earlier| !earlier.children.is_empty());
    if has_children && !node.children.is_empty() {
        let name = excerpt(&node.name);
        return Err((
            node.token,
            format!("`{name}` has two lists of children; keep one"),
        ));
    }
    if !has_children && (node.value.is_some() || !node.children.is_empty()) {
        entries.insert(node.name.clone(), Some(node));
    }
    Ok(())
}

/// Gives `node` the value and the children of the entry with its name.
fn fill_in<'a>(
    node: &mut Draft<'a>,
    entries: &mut Entries<'a>,
    ply: usize,
) -> Result<(), Fault<'a>> {
    if ply > MOST_PLIES {
        return Err(too_deep(node.token));
    }
    let entry = entries.get_mut(&node.name);
    let Some(entry) = entry.ok_or_else(|| not_a_leaf(node.token))?.take() else {
        let name = excerpt(&node.name);
        let message = format!("`{name}` is reached twice, so this is a graph and not a tree");
        return Err((node.token, message));
    };
    let probability = node.probability.or(entry.probability);
    *node = Draft {
        probability,
        ..entry
    };
    let mut references = node
        .children
        .iter_mut()
        .filter(|child| child.is_reference());
    references.try_for_each(|child| fill_in(child, entries, ply + 1))
}
