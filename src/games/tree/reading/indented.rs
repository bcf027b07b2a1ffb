//! A tree that is written as an outline: a node on each line, indented more than its parent.

use itertools::Itertools;

use super::draft::{Draft, Fault, MOST_PLIES, chooser, is_name, number, probability, too_deep};
use super::literal::is_balanced;
use crate::model::text::cleaning::is_title;
use crate::model::text::table::{OPENERS, is_box_drawing, is_bracket, offset_in, words};

struct Line<'a> {
    indent: usize,
    /// What follows the indent, and any bullet or drawn branch.
    text: &'a str,
}

/// The root, or `None` if `text` is not an outline.
pub(super) fn read(text: &str) -> Result<Option<Draft<'_>>, Fault<'_>> {
    let lines = text.lines().map(Line::new);
    let lines = lines.filter(|line| !line.text.is_empty()).collect_vec();
    // A title has nothing indented under it.
    let is_heading =
        |pair: &&[Line<'_>]| is_title(pair[0].text) && pair[1].indent <= pair[0].indent;
    let lines = &lines[lines.windows(2).take_while(is_heading).count()..];
    let is_outline = matches!(lines, [root, child, ..] if child.indent > root.indent)
        && lines.iter().any(|line| line.words().any(is_name))
        && lines.iter().all(Line::is_one_node);
    if !is_outline {
        return Ok(None);
    }
    let mut rest = lines;
    let root = subtree(&mut rest, 0)?;
    if let Some(second) = rest.first() {
        let message = "a tree has one root; indent this line more than its parent";
        return Err((second.text, message.to_owned()));
    }
    Ok(Some(root))
}

/// Takes the first line and those that are indented under it.
fn subtree<'a>(lines: &mut &[Line<'a>], ply: usize) -> Result<Draft<'a>, Fault<'a>> {
    let line = lines.split_off_first().expect("the caller saw a line");
    if ply > MOST_PLIES {
        return Err(too_deep(line.text));
    }
    let mut node = line.node()?;
    let child_indent = lines.first().map(|child| child.indent);
    while let Some(next) = lines.first().filter(|next| next.indent > line.indent) {
        if Some(next.indent) != child_indent {
            let message =
                "this line is indented unlike the other children of its parent; align them";
            return Err((next.text, message.to_owned()));
        }
        node.children.push(subtree(lines, ply + 1)?);
    }
    Ok(node)
}

impl<'a> Line<'a> {
    fn new(line: &'a str) -> Self {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let is_margin = |letter: char| {
            letter.is_whitespace() || "-*+|`\\_>•".contains(letter) || is_box_drawing(letter)
        };
        let mut margin = line.len() - line.trim_start_matches(is_margin).len();
        // A dash before a digit is a minus sign, unless it ends a drawn branch such as `+-`.
        let before_dash = line[..margin].strip_suffix('-');
        let stands_apart =
            before_dash.is_some_and(|before| before.chars().last().is_none_or(char::is_whitespace));
        if stands_apart && line[margin..].starts_with(char::is_numeric) {
            margin -= 1;
        }
        Self {
            indent: line[..margin].chars().count(),
            text: &line[margin..],
        }
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        let words = words(self.text, |letter| {
            is_bracket(letter) || ",:=".contains(letter)
        });
        words.filter(|word| !["->", "→", "-"].contains(word))
    }

    /// Lines of brackets or of many leaves are indented too, but only to look neat.
    fn is_one_node(&self) -> bool {
        let is_whole = is_balanced(self.text) && !self.text.ends_with([',', '=']);
        let is_row =
            !self.words().any(is_name) && self.words().count() > 1 && !self.text.contains(':');
        is_whole && !is_row && self.text.matches(OPENERS).count() <= 1
    }

    /// `B`, `B (min)`, `D: 3`, `B: 3 5`, `3` or `0.25: D 3`.
    fn node(&self) -> Result<Draft<'a>, Fault<'a>> {
        let mut node = Draft::at(self.text);
        let mut words = self.words().collect_vec();
        let has_key = |word: &str| {
            self.text
                .split_once(':')
                .is_some_and(|(key, _)| key.trim() == word)
        };
        if let Some(first) = words
            .first()
            .filter(|first| !is_name(first) && has_key(first))
        {
            node.probability = Some(probability(first)?);
            words.remove(0);
        }
        node.chooser = words.iter().find_map(|word| chooser(word));
        words.retain(|word| chooser(word).is_none() && !word.eq_ignore_ascii_case("value"));
        // The name ends at a colon, as in `Leaf 1: 3`, or else at the first number.
        let colon = self
            .text
            .find([':', '='])
            .filter(|_| node.probability.is_none());
        let is_in_name = |word: &&str| match colon {
            Some(colon) => offset_in(self.text, word) < colon,
            None => number(word).is_none(),
        };
        let (name, leaves) =
            words.split_at(words.iter().take_while(|word| is_in_name(word)).count());
        node.label(&name.join(" "));
        match leaves {
            [only] => node.value = Draft::leaf(only)?.value,
            _ => node.children = leaves.iter().map(|leaf| Draft::leaf(leaf)).try_collect()?,
        }
        Ok(node)
    }
}
