//! Reading a tree from text. Each way of writing one gives a [`Draft`], which is then checked and
//! laid out as a [`Structure`].

mod building;
mod draft;
mod indented;
mod literal;
mod nested;
mod table;

use self::draft::{Draft, Fault, number};
use super::structure::{Scores, Structure};
use crate::model::Error;
use crate::model::text::cleaning::{cleaned, is_title};
use crate::model::text::table::{fields, offset_in};

pub(super) use self::draft::is_plain_name;

pub(super) enum Shape {
    /// Leaves with no structure.
    List(Scores),
    Nested(Structure),
}

pub(super) struct Parsed {
    pub shape: Shape,
    /// The way in which it was written, in words.
    pub form: &'static str,
    /// What the text itself says of the rules with these names.
    pub layers: Option<String>,
    pub branching: Option<u32>,
}

pub(super) fn parse(text: &str) -> Result<Parsed, Error> {
    let clean = cleaned(text);
    read(&clean)
        .map_err(|(token, message)| Error::new(message).at_offset(text, offset_in(&clean, token)))
}

fn read(mut text: &str) -> Result<Parsed, Fault<'_>> {
    let layers = take_setting(&mut text, "layers=").map(str::to_owned);
    let branching = take_setting(&mut text, "branching=").and_then(|value| value.parse().ok());
    let (root, form) = match indented::read(text)? {
        Some(root) => (root, "an indented outline"),
        None => bracketed(below_title(text))?,
    };
    let (shape, choosers) = match form {
        LIST => (Shape::List(building::list(&root)?), None),
        _ => {
            let (structure, choosers) = building::structure(&root)?;
            (Shape::Nested(structure), choosers)
        }
    };
    Ok(Parsed {
        shape,
        form,
        layers: layers.or(choosers),
        branching,
    })
}

pub(super) const LIST: &str = "a list of leaves";

fn bracketed(text: &str) -> Result<(Draft<'_>, &'static str), Fault<'_>> {
    let items = literal::items(text)?;
    let has_brackets = items.iter().any(literal::Item::is_group);
    let mut top = Draft::at(&text[..0]);
    top.children = nested::drafts(items)?;
    if top.has_references() {
        return Ok((table::resolve(top)?, "a table of each node's children"));
    }
    // A name before the first leaf only, as in `Leaves: 3 5`, is the list's own.
    let has_names = top
        .children
        .iter()
        .skip(1)
        .any(|leaf| !leaf.name.is_empty());
    let unnamed = top.children.iter().find(|leaf| leaf.name.is_empty());
    if let Some(leaf) = unnamed.filter(|_| has_names && !has_brackets) {
        let message = "some leaves here have a name and this has none; put the leaves of each node \
            in brackets, as in `B: [3, 12]`, and remove whatever is not the tree";
        return Err((leaf.token, message.to_owned()));
    }
    let has_probabilities = top.children.iter().any(|leaf| leaf.probability.is_some());
    if !(has_brackets || has_names || has_probabilities) {
        return Ok((top, LIST));
    }
    if matches!(&top.children[..], [root] if root.probability.is_none()) {
        top = top.children.remove(0);
    }
    Ok((top, "nested brackets"))
}

/// Takes a setting such as `layers=max,chance` off the start of `text`, and gives its value.
fn take_setting<'a>(text: &mut &'a str, name: &str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(name)?;
    let (value, rest) = rest.split_once(char::is_whitespace)?;
    *text = rest;
    Some(value)
}

/// `text` from its first line that is not a title. A line that ends in two numbers holds leaves.
fn below_title(mut text: &str) -> &str {
    while let Some((line, rest)) = text.trim().split_once('\n') {
        let words = Vec::from_iter(fields(line));
        let has_leaves = words.iter().rev().map_while(|word| number(word)).count() > 1;
        let is_heading =
            line.starts_with(char::is_alphabetic) && !line.contains(['=', ':', '(', '[', '{']);
        let is_prose = is_title(line) && !line.starts_with('(') && literal::is_balanced(line);
        if !line.starts_with('#') && (has_leaves || !(is_heading || is_prose)) {
            break;
        }
        text = rest;
    }
    text
}
