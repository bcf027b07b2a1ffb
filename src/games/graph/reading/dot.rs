//! Graphviz's DOT language, without ports and HTML labels.

use itertools::{Itertools, iproduct};

use super::cursor::Cursor;
use super::draft::{Draft, ESTIMATE, WEIGHT, Way};
use super::tokens::{Kind, Token, number};
use crate::model::Error;

type Attributes<'t, 'a> = Vec<(&'t Token<'a>, &'t Token<'a>)>;

/// `cursor` stands just after the graph's opening brace.
pub(super) fn read<'a>(mut cursor: Cursor<'_, 'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
    // For each open subgraph, the attributes that `edge [...]` has given its edges.
    let mut defaults = vec![Attributes::new()];
    while let Some(inherited) = defaults.last().cloned() {
        let keyword =
            |word| move |token: &Token<'_>| token.kind == Kind::Word && token.says(&[word]);
        if cursor.take("}") {
            defaults.pop();
        } else if cursor.take_if(keyword("subgraph")).is_some() {
            cursor.take_if(Token::is_text);
        } else if cursor.take("{") {
            defaults.push(inherited);
        } else if cursor.take_if(keyword("edge")).is_some() {
            defaults.pop();
            defaults.push(attributes(&mut cursor, inherited)?);
        } else if cursor
            .take_if(keyword("node"))
            .or_else(|| cursor.take_if(keyword("graph")))
            .is_some()
        {
            attributes(&mut cursor, Attributes::new())?;
        } else if !cursor.take(";,") {
            statement(&mut cursor, inherited, draft)?;
        }
    }
    match cursor.peek() {
        Some(_) => Err(cursor.expected("nothing after the graph's last `}`")),
        None => Ok(()),
    }
}

/// `rankdir=LR`, `A [h=7]` or `A -> B -> {C D} [weight=4]`.
fn statement<'t, 'a>(
    cursor: &mut Cursor<'t, 'a>,
    inherited: Attributes<'t, 'a>,
    draft: &mut Draft<'a>,
) -> Result<(), Error> {
    let first = cursor.text("a node, or `}`")?;
    if cursor.take("=") {
        return cursor.text("a value").map(drop);
    }
    let mut groups = vec![vec![first]];
    let mut way = None;
    while let Some(edge) = cursor.take_if(Token::is_edge) {
        way = Some(Way::of(edge));
        let is_group = cursor.take("{");
        let mut group = vec![cursor.text("a node")?];
        while is_group && !cursor.take("}") {
            if !cursor.take(",;") {
                group.push(cursor.text("a node, or `}`")?);
            }
        }
        groups.push(group);
    }
    let Some(mut way) = way else {
        return node(first, &attributes(cursor, Attributes::new())?, draft);
    };
    let attributes = attributes(cursor, inherited)?;
    match find(&attributes, &["dir"]).map(|value| &*value.text) {
        Some("both" | "none") => way = Way::Both,
        Some("forward") => way = Way::One,
        Some("back") => {
            way = Way::One;
            groups.reverse();
        }
        _ => {}
    }
    let weight = weight(&attributes, draft)?;
    for (sources, targets) in groups.iter().tuple_windows() {
        for (from, to) in iproduct!(sources, targets) {
            draft.edge([from, to], weight, way)?;
        }
    }
    Ok(())
}

/// `attributes`, with those of any lists such as `[label=4, color=red]` in place of their namesakes.
fn attributes<'t, 'a>(
    cursor: &mut Cursor<'t, 'a>,
    mut attributes: Attributes<'t, 'a>,
) -> Result<Attributes<'t, 'a>, Error> {
    let known = [WEIGHT, ESTIMATE, &["label", "xlabel", "len", "dir", "pos"]].concat();
    while cursor.take("[") {
        while !cursor.take("]") {
            let key = cursor.text("an attribute, or `]`")?;
            if !cursor.take("=") {
                return Err(cursor.expected("`=` and a value"));
            }
            let value = cursor.text("a word, a number or a quotation")?;
            attributes.retain(|(other, _)| other.text != key.text);
            attributes.extend(key.says(&known).then_some((key, value)));
            cursor.take(",;");
        }
    }
    Ok(attributes)
}

fn find<'t, 'a>(attributes: &Attributes<'t, 'a>, keys: &[&str]) -> Option<&'t Token<'a>> {
    let (_, value) = attributes.iter().find(|(key, _)| key.says(keys))?;
    Some(value)
}

/// Files give it as `weight` or as `label`, and some as both.
fn weight<'t, 'a>(
    attributes: &Attributes<'t, 'a>,
    draft: &Draft<'_>,
) -> Result<Option<&'t Token<'a>>, Error> {
    let label = find(attributes, &["label", "xlabel"]);
    let label = label.filter(|label| label.text.contains(|letter: char| letter.is_ascii_digit()));
    match (find(attributes, WEIGHT), label) {
        (Some(weight), Some(label))
            if label.is_number() && number(&label.text) != number(&weight.text) =>
        {
            let message =
                "this edge's label and its weight differ; remove the one that is not its cost";
            Err(draft.error(label.offset, message))
        }
        (weight, label) => Ok(weight.or(label).or(find(attributes, &["len"]))),
    }
}

fn node<'a>(
    name: &Token<'a>,
    attributes: &Attributes<'_, 'a>,
    draft: &mut Draft<'a>,
) -> Result<(), Error> {
    draft.node(name)?;
    if let Some(position) = find(attributes, &["pos"]) {
        let (x, y) = position.text.split_once(',').unwrap_or_default();
        draft.position(name, x, y.trim_end_matches('!'))?;
    }
    // A label such as "A\nh = 7" gives an estimate too.
    let in_label = |key| {
        let label = find(attributes, &[key])?;
        let text = label.text.replace(' ', "");
        let (_, value) = text.rsplit_once("h=")?;
        let text = value.trim_end_matches(')').to_owned().into();
        Some(Token {
            text,
            ..label.clone()
        })
    };
    let estimate = find(attributes, ESTIMATE)
        .cloned()
        .or(in_label("label"))
        .or(in_label("xlabel"));
    estimate.map_or(Ok(()), |estimate| draft.estimate(name, &estimate))
}
