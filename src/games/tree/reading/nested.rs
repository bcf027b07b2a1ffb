//! What nested brackets mean: lists of children, perhaps with a name first, and records with fields.

use super::draft::{Draft, Fault, chooser, is_name, number, probability, unquoted};
use super::literal::Item;
use crate::search::event::Role;

#[derive(PartialEq)]
enum Field {
    Name,
    Value,
    Children,
    Child,
    Probability,
    /// It has no key, like the first argument of `Node("A", value=3)`.
    Positional,
    Other,
}

pub(super) fn drafts<'a>(
    items: impl IntoIterator<Item = Item<'a>>,
) -> Result<Vec<Draft<'a>>, Fault<'a>> {
    items.into_iter().map(draft).collect()
}

fn draft(mut item: Item<'_>) -> Result<Draft<'_>, Fault<'_>> {
    let keys = std::mem::take(&mut item.keys);
    let mut node = if is_name(item.token) {
        let mut reference = Draft::at(item.token);
        reference.label(item.token);
        reference
    } else if !item.is_group() {
        Draft::leaf(item.token)?
    } else if is_record(&item) {
        record(item)?
    } else {
        list(item, keys.iter().any(|key| is_name(key)))?
    };
    for key in keys {
        if is_name(key) {
            node.label(key);
        } else if node.probability.replace(probability(key)?).is_some() {
            return Err((
                key,
                "this branch has two probabilities; keep one".to_owned(),
            ));
        }
    }
    Ok(node)
}

/// `[3, 5]`, `['B', 3, 5]`, `('B', [3, 5])`, `('D', 3)` or `{'D': 3, 'E': 5}`.
fn list(item: Item<'_>, has_key: bool) -> Result<Draft<'_>, Fault<'_>> {
    let mut node = Draft::at(item.token);
    // In `'A': ['B', 'C']` the first name is a child's.
    let can_have_head = !(has_key && item.items.last().is_some_and(Item::is_bare_name));
    let mut items = item.items.into_iter().peekable();
    let mut has_head = false;
    while let Some(head) = items.next_if(|item| {
        let is_wanted = node.name.is_empty() || chooser(item.token).is_some();
        can_have_head && item.is_bare_name() && is_wanted
    }) {
        node.label(head.token);
        has_head = true;
    }
    node.children = drafts(items)?;
    let is_class = has_head && node.is_anonymous();
    let is_bare = |draft: &Draft<'_>| draft.is_anonymous() && draft.probability.is_none();
    match &mut node.children[..] {
        // `{'A': [3, 5]}` is the node A, and not a node above it.
        [only] if item.token == "{" && !has_key && !only.is_anonymous() => {
            return Ok(std::mem::take(only));
        }
        [only] if has_head && is_bare(only) => {
            node.value = only.value;
            node.children = std::mem::take(&mut only.children);
        }
        // `('D', 3, [])` and `('A', 0, [('D', 3, []), …])` give a value and then the children.
        [first, second]
            if has_head
                && is_bare(first)
                && is_bare(second)
                && (first.value.is_some() && second.value.is_none())
                && (is_class || !second.children.iter().any(Draft::is_anonymous)) =>
        {
            node.value = first.value;
            node.children = std::mem::take(&mut second.children);
        }
        _ => {}
    }
    Ok(node)
}

fn key(item: &Item<'_>) -> String {
    unquoted(item.keys.first().unwrap_or(&"")).to_lowercase()
}

fn field(item: &Item<'_>) -> Field {
    match (key(item).as_str(), item.is_group()) {
        ("name" | "id" | "label" | "node", false) => Field::Name,
        ("value" | "val" | "score" | "utility" | "payoff", false) => Field::Value,
        ("children" | "kids" | "branches" | "successors" | "moves" | "", true) => Field::Children,
        ("left" | "middle" | "right", _) => Field::Child,
        ("probability" | "prob" | "p", false) => Field::Probability,
        ("", false) => Field::Positional,
        _ => Field::Other,
    }
}

/// Whether `item` is such as `{"name": "A", "children": […]}`. A dictionary under an unknown key
/// makes it a table, such as `{"children": {…}, "values": {…}}`.
fn is_record(item: &Item<'_>) -> bool {
    let is_known = |item: &Item<'_>| {
        !item.keys.is_empty() && matches!(field(item), Field::Name | Field::Value | Field::Children)
    };
    let is_table = |item: &Item<'_>| item.token == "{" && field(item) == Field::Other;
    item.token != "[" && item.items.iter().any(is_known) && !item.items.iter().any(is_table)
}

fn record(record: Item<'_>) -> Result<Draft<'_>, Fault<'_>> {
    let mut node = Draft::at(record.token);
    for item in record.items {
        let word = unquoted(item.token);
        match field(&item) {
            Field::Value if number(word).is_some() => node.value = Draft::leaf(word)?.value,
            Field::Positional if !is_name(item.token) => node.value = Draft::leaf(word)?.value,
            Field::Name | Field::Value | Field::Positional => node.label(item.token),
            Field::Children => node.children.extend(draft(item)?.children),
            Field::Child => node.children.push(draft(item)?),
            Field::Probability => node.probability = Some(probability(word)?),
            Field::Other if item.is_group() => {
                let message = "a node's fields are `name`, `value`, `probability` and `children`; \
                    rename this one or remove it";
                return Err((item.keys[0], message.to_owned()));
            }
            // Such as `"type": "min"` or `"is_max": false`.
            Field::Other => {
                node.chooser = match word.to_lowercase().as_str() {
                    "true" if key(&item).contains("max") => Some(Role::Max),
                    "false" if key(&item).contains("max") => Some(Role::Min),
                    word => chooser(word).or(node.chooser),
                }
            }
        }
    }
    Ok(node)
}
