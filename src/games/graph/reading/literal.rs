//! The values of Python and JSON, as a tree of tokens.

use super::cursor::Cursor;
use super::tokens::{Kind, Token};
use crate::model::Error;

/// No graph is nested so deeply, and the limit keeps the recursion within the stack.
const DEEPEST: usize = 12;

/// A key and its value.
pub(super) type Entry<'t, 'a> = (Literal<'t, 'a>, Literal<'t, 'a>);

pub(super) enum Literal<'t, 'a> {
    /// A string, a number or a bare word.
    Atom(&'t Token<'a>),
    /// A list, a tuple or a set, with the offset of its bracket.
    List(usize, Vec<Self>),
    Dict(usize, Vec<Entry<'t, 'a>>),
}

impl<'t, 'a> Literal<'t, 'a> {
    pub fn parse(cursor: &mut Cursor<'t, 'a>) -> Result<Self, Error> {
        Self::nested(cursor, 0)
    }

    fn nested(cursor: &mut Cursor<'t, 'a>, depth: usize) -> Result<Self, Error> {
        if depth > DEEPEST {
            return Err(cursor.expected("fewer brackets inside each other"));
        }
        let word = cursor.take_if(Token::is_text);
        let is_call = word.is_some_and(|word| word.kind == Kind::Word)
            && cursor.peek().is_some_and(|token| token.is("("));
        if let Some(word) = word.filter(|_| !is_call) {
            return Ok(Self::Atom(word));
        }
        let opener = cursor.take_if(|token| token.is("{[("));
        let opener = opener.ok_or_else(|| cursor.expected("a name, a number, a list or a dict"))?;
        let closer = match opener.kind {
            Kind::Mark('{') => "}",
            Kind::Mark('[') => "]",
            _ => ")",
        };
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !cursor.take(closer) {
            let item = Self::nested(cursor, depth + 1)?;
            if items.is_empty() && cursor.take(":=") {
                entries.push((item, Self::nested(cursor, depth + 1)?));
            } else if entries.is_empty() {
                items.push(item);
            } else {
                return Err(cursor.expected("`:` and a value"));
            }
            if !cursor.take(",") && !cursor.peek().is_some_and(|token| token.is(closer)) {
                return Err(cursor.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(match items.len() {
            // A call such as `set([...])` or `Graph({...})` stands for its argument.
            1 if is_call => items.remove(0),
            _ if entries.is_empty() => Self::List(opener.offset, items),
            _ => Self::Dict(opener.offset, entries),
        })
    }

    pub fn offset(&self) -> usize {
        match self {
            Self::Atom(token) => token.offset,
            Self::List(offset, _) | Self::Dict(offset, _) => *offset,
        }
    }

    pub fn atom(&self) -> Option<&'t Token<'a>> {
        match self {
            Self::Atom(token) => Some(token),
            _ => None,
        }
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(_, items) => items,
            _ => &[],
        }
    }

    /// A dict's entries. Anything else has none.
    pub fn entries(&self) -> &[Entry<'t, 'a>] {
        match self {
            Self::Dict(_, entries) => entries,
            _ => &[],
        }
    }

    /// The atom that a dict has under one of these `keys`.
    pub fn field(&self, keys: &[&str]) -> Option<&'t Token<'a>> {
        let mut entries = self.entries().iter();
        let (_, value) = entries.find(|(key, _)| key.atom().is_some_and(|key| key.says(keys)))?;
        value.atom()
    }
}
