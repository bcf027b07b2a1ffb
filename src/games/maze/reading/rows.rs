//! Splits lines into symbols, whatever separates them.

use itertools::Itertools;

use super::lattice::Row;
use crate::model::Error;
use crate::model::text::table::{
    CLOSERS, EMOJI_SELECTOR, OPENERS, QUOTES, SEPARATORS, fields, offset_in, without_point,
};

/// `error`, at the place of `part` in `text`.
pub(super) fn placed(error: Error, text: &str, part: &str) -> Error {
    error.at_offset(text, offset_in(text, part))
}

/// A cell for each character of `part`, ignoring the variation selector that follows an emoji.
pub(super) fn characters(part: &str) -> Row<'_> {
    let letters = part
        .char_indices()
        .filter(|&(_, letter)| letter != EMOJI_SELECTOR);
    let length = |letter: char| {
        if letter.is_whitespace() {
            0
        } else {
            letter.len_utf8()
        }
    };
    letters
        .map(|(at, letter)| &part[at..at + length(letter)])
        .collect()
}

pub(super) fn is_one_cell(field: &str) -> bool {
    characters(field).len() == 1 || field.parse::<f64>().is_ok()
}

/// The rows of a list of lists, or of a list of strings.
pub(super) fn bracketed_rows<'a>(text: &str, body: &'a str) -> Result<Vec<Row<'a>>, Error> {
    let pieces = body.split(OPENERS).skip(1);
    let innermost = pieces.filter_map(|piece| Some(piece.split_once(CLOSERS)?.0));
    let lists = innermost.collect_vec();
    match lists[..] {
        [] => {
            let opener = &body[body.rfind(OPENERS).unwrap_or(0)..];
            Err(placed(
                Error::new("this bracket is never closed"),
                text,
                opener,
            ))
        }
        [only] if quoted(only).any(|string| string.chars().count() > 1) => {
            Ok(quoted(only).map(characters).collect())
        }
        _ => Ok(lists.into_iter().map(listed_row).collect()),
    }
}

fn quoted(list: &str) -> impl Iterator<Item = &str> {
    list.split(QUOTES).skip(1).step_by(2)
}

/// A row whose cells have commas, semicolons, tabs or spaces between them.
pub(super) fn listed_row(list: &str) -> Row<'_> {
    if let Ok(string) = quoted(list).exactly_one()
        && fields(list)
            .next()
            .is_some_and(|first| first.starts_with(QUOTES))
        && list
            .trim_end()
            .trim_end_matches(SEPARATORS)
            .ends_with(QUOTES)
    {
        return characters(string);
    }
    // Where semicolons separate the cells, a comma may be a decimal point, which is then refused.
    let fields = match SEPARATORS
        .into_iter()
        .rfind(|&separator| list.trim().contains(separator))
    {
        Some('\t') if list.contains(',') => list.split(',').collect_vec(),
        Some(separator) => list.split(separator).collect_vec(),
        None if list.contains('\t') => list.split('\t').collect_vec(),
        None if list.contains(QUOTES) => quoted(list).collect_vec(),
        None => list.split_whitespace().collect_vec(),
    };
    let symbols = fields
        .into_iter()
        .map(|field| field.trim().trim_matches(QUOTES).trim());
    symbols
        .map(|symbol| without_point(symbol.trim_end_matches(EMOJI_SELECTOR)))
        .collect()
}

/// The rows of a Markdown table, if `lines` are one and no cell is empty.
pub(super) fn between_bars<'a>(lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
    let row = |line: &&'a str| {
        let cells = line
            .strip_prefix('|')?
            .strip_suffix('|')?
            .split('|')
            .map(str::trim)
            .collect_vec();
        (cells.len() > 1 && cells.iter().all(|cell| is_one_cell(cell))).then_some(cells)
    };
    let rows = lines
        .iter()
        .filter(|line| !(line.starts_with('|') && line.contains("---")));
    rows.map(row).collect()
}
