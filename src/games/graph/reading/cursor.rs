//! A place in the tokens of Python, JSON or DOT, where line breaks and tabs mean nothing.

use super::tokens::Token;
use crate::model::Error;

pub(super) struct Cursor<'t, 'a> {
    source: &'a str,
    rest: &'t [Token<'a>],
}

impl<'t, 'a> Cursor<'t, 'a> {
    /// `tokens` are of `source`, and hold no line breaks or tabs.
    pub fn new(source: &'a str, tokens: &'t [Token<'a>]) -> Self {
        Self {
            source,
            rest: tokens,
        }
    }

    pub fn peek(&self) -> Option<&'t Token<'a>> {
        self.rest.first()
    }

    /// Takes the next token if it passes `test`.
    pub fn take_if(&mut self, test: impl Fn(&Token<'a>) -> bool) -> Option<&'t Token<'a>> {
        self.peek().filter(|token| test(token))?;
        self.rest.split_off_first()
    }

    /// Takes the next token if it is one of these marks.
    pub fn take(&mut self, marks: &str) -> bool {
        self.take_if(|token| token.is(marks)).is_some()
    }

    /// Takes a word or a quotation. Anything else is an error, which says what was `wanted`.
    pub fn text(&mut self, wanted: &str) -> Result<&'t Token<'a>, Error> {
        self.take_if(Token::is_text)
            .ok_or_else(|| self.expected(wanted))
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let offset = self
            .peek()
            .map_or(self.source.trim_end().len(), |token| token.offset);
        Error::new(format!("expected {wanted}")).at_offset(self.source, offset)
    }
}
