//! The brackets, keys and words of a Python or JSON literal, before it is known what they mean.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::draft::{Fault, MOST_PLIES, is_name, number, too_deep, unquoted};
use crate::games::tree::structure::MOST_LEAVES;
use crate::model::text::grouped;
use crate::model::text::table::{CLOSERS, OPENERS, QUOTES, SEPARATORS, is_bracket, offset_in};

/// A word, or a pair of brackets with what is in them. `Node(3)` is read as `(Node 3)`.
pub(super) struct Item<'a> {
    /// The words before it that `:` or `=` follows.
    pub keys: Vec<&'a str>,
    /// The word, or the opening bracket.
    pub token: &'a str,
    pub items: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    fn word(token: &'a str) -> Self {
        let (keys, items) = Default::default();
        Self { keys, token, items }
    }

    pub fn is_group(&self) -> bool {
        self.token.starts_with(OPENERS)
    }

    pub fn is_bare_name(&self) -> bool {
        self.keys.is_empty() && is_name(self.token)
    }
}

/// The items of `text` that are in no brackets.
pub(super) fn items(text: &str) -> Result<Vec<Item<'_>>, Fault<'_>> {
    group(text, &mut tokens(text)?.into_iter().peekable(), None)
}

pub(super) fn is_balanced(text: &str) -> bool {
    text.matches(OPENERS).count() == text.matches(CLOSERS).count()
}

/// Brackets, signs and words, without comments or the variable that a line is assigned to.
fn tokens(text: &str) -> Result<Vec<&str>, Fault<'_>> {
    const MOST_TOKENS: usize = 8 * MOST_LEAVES;
    // In JSON each level takes two pairs of brackets.
    const MOST_OPEN: usize = 2 * MOST_PLIES + 2;
    let is_variable =
        |name: &str| name.trim_start().starts_with(char::is_alphabetic) && is_balanced(name);
    let mut tokens = Vec::new();
    let mut open = 0;
    let mut lone_number = None;
    for line in text.lines() {
        let mut rest = match line.split_once('=') {
            Some((name, value)) if open == 0 && is_variable(name) => {
                lone_number = lone_number.or(number(value.trim()).map(|_| name.trim()));
                value
            }
            _ => line,
        };
        while let Some(token) = take_token(&mut rest) {
            open += usize::from(token.starts_with(OPENERS));
            open = open.saturating_sub(token.starts_with(CLOSERS).into());
            if open > MOST_OPEN {
                return Err(too_deep(token));
            }
            if tokens.len() == MOST_TOKENS {
                let most = grouped(MOST_TOKENS as u64);
                let message = format!("a tree is limited to {most} words and brackets");
                return Err((token, message));
            }
            tokens.push(token);
        }
    }
    match lone_number.filter(|_| tokens.len() > 1) {
        Some(name) => {
            let message =
                "this variable could be a leaf or a setting; remove it, or write a leaf as `D: 3`";
            Err((name, message.to_owned()))
        }
        None => Ok(tokens),
    }
}

fn take_token<'a>(line: &mut &'a str) -> Option<&'a str> {
    let separates = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
    let is_sign = |letter: char| is_bracket(letter) || ":=#".contains(letter);
    let rest = line.trim_start_matches(separates);
    let length = match rest.chars().next()? {
        '#' => return None,
        sign if is_sign(sign) => Some(1),
        quote if QUOTES.contains(&quote) => rest[1..].find(quote).map(|inside| inside + 2),
        _ => rest.find(|letter| separates(letter) || is_sign(letter)),
    };
    let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
    *line = after;
    Some(token)
}

/// The items up to the bracket that closes `opener`, or without one to the end.
fn group<'a>(
    text: &str,
    tokens: &mut Peekable<IntoIter<&'a str>>,
    opener: Option<&'a str>,
) -> Result<Vec<Item<'a>>, Fault<'a>> {
    let mut items = Vec::new();
    let mut keys = Vec::new();
    loop {
        let token = match tokens.next() {
            Some(token) if !token.starts_with(CLOSERS) => token,
            closer => {
                check_closing(opener, closer)?;
                break;
            }
        };
        let mut item = Item::word(token);
        let end = offset_in(text, token) + token.len();
        let is_call = |next: &&str| *next == "(" && is_name(token) && offset_in(text, next) == end;
        if item.is_group() {
            item.items = group(text, tokens, Some(token))?;
        } else if let Some(bracket) = tokens.next_if(is_call) {
            item.token = bracket;
            item.items = group(text, tokens, Some(bracket))?;
            item.items.insert(0, Item::word(token));
        } else if tokens.next_if(|next| [":", "="].contains(next)).is_some() {
            // JSON puts even a probability in quotes.
            let is_probability = opener == Some("{") && unquoted(token).starts_with("0.");
            keys.push(if is_probability {
                unquoted(token)
            } else {
                token
            });
            continue;
        }
        item.keys = std::mem::take(&mut keys);
        items.push(item);
    }
    if let Some(key) = keys.pop() {
        return Err((key, "this has no leaf after it".to_owned()));
    }
    items.retain(|item| !["None", "null"].contains(&item.token));
    items.shrink_to_fit();
    Ok(items)
}

fn check_closing<'a>(opener: Option<&'a str>, closer: Option<&'a str>) -> Result<(), Fault<'a>> {
    match (opener, closer) {
        (None, None) | (Some("["), Some("]")) | (Some("("), Some(")")) | (Some("{"), Some("}")) => {
            Ok(())
        }
        (Some(opener), Some(closer)) => {
            let message = format!("this bracket does not match the `{opener}` that it closes");
            Err((closer, message))
        }
        (Some(opener), None) => {
            let message = "this bracket is never closed; add its closing bracket";
            Err((opener, message.to_owned()))
        }
        (None, Some(closer)) => {
            let message = "this bracket closes nothing; remove it, or open one before it";
            Err((closer, message.to_owned()))
        }
    }
}
