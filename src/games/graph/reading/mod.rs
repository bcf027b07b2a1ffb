//! Reading a graph from a user's text. One reader fills a draft, which the rule settings then settle.

mod cursor;
mod dot;
mod doubts;
mod draft;
mod lines;
mod literal;
mod python;
mod settle;
mod table;
mod tokens;

use itertools::Itertools;

use self::cursor::Cursor;
use self::draft::Draft;
pub(super) use self::draft::cost;
pub(super) use self::settle::Options;
use self::tokens::{Kind, Token};
use super::Graph;
use crate::model::Error;

pub(super) fn read(text: &str, options: &Options<'_>) -> Result<Graph, Error> {
    let tokens = tokens::tokens(text)?;
    let mut draft = Draft::new(text);
    if is_code(&tokens) {
        let code = without_layout(&tokens);
        match dot_body(&code) {
            Some(body) => dot::read(Cursor::new(text, body), &mut draft)?,
            None => python::read(Cursor::new(text, &code), &mut draft)?,
        }
    } else {
        lines::read(&tokens, &mut draft)?;
    }
    settle::graph(&draft, options)
}

/// Whether they are Python, JSON or DOT. An edge list may have brackets too, as in `A -> B [4]`.
fn is_code(tokens: &[Token<'_>]) -> bool {
    let opens_value = |(before, token): (&Token<'_>, &Token<'_>)| {
        (before.is("=") && token.is("[")) || (before.text == "dict" && token.is("("))
    };
    let first = tokens.iter().find(|token| !token.is("\t\n"));
    first.is_some_and(|token| token.is("["))
        || tokens.iter().any(|token| token.is("{"))
        || tokens.iter().tuple_windows().any(opens_value)
}

/// `tokens` without line breaks, tabs and Python's imports.
fn without_layout<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_import = |token: &Token<'_>| token.kind == Kind::Word && token.text == "import";
    let lines = tokens.split(|token| token.is("\n"));
    let code = lines.filter(|line| !line.iter().any(is_import)).flatten();
    code.filter(|token| !token.is("\t")).cloned().collect()
}

/// What follows an opening such as `strict digraph Roads {`.
fn dot_body<'t, 'a>(code: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let brace = code.iter().position(|token| !token.is_text())?;
    let is_dot = code[brace].is("{")
        && code[..brace]
            .iter()
            .any(|word| word.says(&["graph", "digraph"]));
    is_dot.then(|| &code[brace + 1..])
}
