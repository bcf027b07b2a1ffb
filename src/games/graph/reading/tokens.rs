//! Splits a text into words and punctuation, for all the readers. Comments and code fences go.

use std::borrow::Cow;

use crate::model::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Word,
    Quoted,
    /// An edge that goes one way, such as `->`.
    Arrow,
    /// An edge that goes both ways, such as `--`.
    Link,
    /// Punctuation, a tab or the end of a line.
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: Cow<'a, str>,
    /// In bytes from the start of the text.
    pub offset: usize,
}

const MARKS: &str = "{}[]():,;=|<>\t\n";
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
/// Where one begins as another does, the longer comes first.
const EDGES: [(&str, Kind); 7] = [
    ("<->", Kind::Link),
    ("-->", Kind::Arrow),
    ("->", Kind::Arrow),
    ("=>", Kind::Arrow),
    ("→", Kind::Arrow),
    ("--", Kind::Link),
    ("↔", Kind::Link),
];

impl Token<'_> {
    /// Whether it is one of these marks.
    pub fn is(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    pub fn is_edge(&self) -> bool {
        matches!(self.kind, Kind::Arrow | Kind::Link)
    }

    /// Whether it is one of these words, in any case.
    pub fn says(&self, words: &[&str]) -> bool {
        words
            .iter()
            .any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn is_number(&self) -> bool {
        number(&self.text).is_some()
    }
}

/// A finite number. It may have a decimal comma, unless that could also separate thousands.
pub(super) fn number(text: &str) -> Option<f64> {
    let number = match text.trim().split_once(',') {
        None => text.trim().parse().ok(),
        Some((_, decimals)) if decimals.len() == 3 => None,
        Some((whole, decimals)) => format!("{whole}.{decimals}").parse().ok(),
    };
    number.filter(|number: &f64| number.is_finite())
}

pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Error> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let unclosed = |what: &str| {
            Error::new(format!("this {what} is never closed; close it")).at_offset(source, offset)
        };
        let plain = |kind, length: usize| (length, Some((kind, Cow::from(&rest[..length]))));
        let (length, token) = if starts_comment(rest) {
            (rest.find(['\n', '\r']).unwrap_or(rest.len()), None)
        } else if rest.starts_with("/*") {
            (
                rest.find("*/").ok_or_else(|| unclosed("comment"))? + 2,
                None,
            )
        } else if let Some((edge, kind)) = edge_at(rest) {
            plain(kind, edge.len())
        } else if let Some(&(_, closer)) = QUOTES.iter().find(|(opener, _)| *opener == first) {
            let inside = quotation(&rest[first.len_utf8()..], closer);
            let inside = inside.ok_or_else(|| unclosed("quotation"))?;
            let length = first.len_utf8() + inside.len() + closer.len_utf8();
            (length, Some((Kind::Quoted, unescaped(inside))))
        } else if first == '\r' {
            plain(Kind::Mark('\n'), 1)
        } else if MARKS.contains(first) {
            plain(Kind::Mark(first), 1)
        } else if is_space(first) {
            (first.len_utf8(), None)
        } else {
            let ends_word = |&(index, letter): &(usize, char)| {
                !letter.is_alphanumeric()
                    && (is_space(letter)
                        || MARKS.contains(letter)
                        || edge_at(&rest[index..]).is_some())
            };
            let end = rest.char_indices().find(ends_word);
            let length = end.map_or(rest.len(), |(index, _)| index);
            let is_dash = ["-", "–", "—"].contains(&&rest[..length]);
            plain(if is_dash { Kind::Link } else { Kind::Word }, length)
        };
        tokens.extend(token.map(|(kind, text)| Token { kind, text, offset }));
        offset += length;
    }
    Ok(tokens)
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

fn starts_comment(text: &str) -> bool {
    ["#", "%", "//", "```", "sep="]
        .iter()
        .any(|start| text.starts_with(start))
}

fn edge_at(text: &str) -> Option<(&'static str, Kind)> {
    EDGES.into_iter().find(|(edge, _)| text.starts_with(edge))
}

/// What comes before `closer`, if that is on the same line.
fn quotation(text: &str, closer: char) -> Option<&str> {
    let mut is_escaped = false;
    let end = text.find(|letter| {
        let is_end = letter == '\n' || (letter == closer && !is_escaped);
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    })?;
    text[end..].starts_with(closer).then_some(&text[..end])
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let as_json = serde_json::from_str::<String>(&format!("\"{text}\""));
    as_json.unwrap_or_else(|_| text.replace('\\', "")).into()
}
