//! Splits a maze's text into a letter for each cell, whatever separates the cells.

use itertools::Itertools;

use super::grid::MAX_SIDE;
use crate::model::text::excerpt;
use crate::model::text::table::{
    CLOSERS, EMOJI_SELECTOR, OPENERS, QUOTES, SEPARATORS, fields, offset_in, symbol,
};
use crate::model::{Error, Trimmed};

/// A cell's letter, and the byte of the text at which it stands.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub letter: char,
    pub offset: u32,
}

pub(super) type Row = Vec<Letter>;

pub(super) struct Letters<'a> {
    pub rows: Vec<Row>,
    /// Whether the text is a Moving AI map, whose letters have meanings of their own.
    pub is_moving_ai: bool,
    /// The rule settings that stand above the rows, such as `goal=3,4`.
    pub settings: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(text: &str) -> Result<Letters<'_>, Error> {
    let lines = Trimmed::new(text).rows;
    let first_word = text.split_whitespace().next().unwrap_or("").to_lowercase();
    if first_word == "version" {
        let message = "this is a list of scenarios; give it to `mazemind solve maze`, or open its \
            map and set the rules `start` and `goal`";
        return Err(Error::new(message).at(1, 1));
    }
    let is_moving_ai = first_word == "type";
    let settings = lines.iter().map_while(|line| setting(line)).collect_vec();
    let lines = &lines[settings.len()..];
    let rows = if is_moving_ai {
        moving_ai_rows(text, lines)?
    } else if lines.iter().any(|line| line.contains(OPENERS)) {
        bracketed_rows(text, lines[0])?
    } else {
        plain_rows(text, without_size_line(lines))?
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    check_size(width, rows.len())?;
    if width == 0 {
        return Err(Error::new("the map is empty; write one row a line").at(1, 1));
    }
    Ok(Letters {
        rows,
        is_moving_ai,
        settings,
    })
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    ["start", "goal", "moves"]
        .contains(&name)
        .then_some((name, value))
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width <= MAX_SIDE && height <= MAX_SIDE {
        return Ok(());
    }
    let message = format!(
        "the map is {width} x {height}, past the limit of {MAX_SIDE} x {MAX_SIDE}; make it smaller"
    );
    Err(Error::new(message).at(1, 1))
}

fn moving_ai_rows(text: &str, lines: &[&str]) -> Result<Vec<Row>, Error> {
    let is_last = |line: &&str| line.trim().eq_ignore_ascii_case("map");
    let header = &lines[..lines.iter().position(is_last).map_or(0, |last| last + 1)];
    let side = |name: &str| {
        header.iter().find_map(|line| {
            let (word, number) = line.split_whitespace().collect_tuple()?;
            let is_named = word.eq_ignore_ascii_case(name);
            number.parse().ok().filter(|_| is_named)
        })
    };
    let (Some(width), Some(height)) = (side("width"), side("height")) else {
        let message =
            "a Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`";
        return Err(Error::new(message).at(1, 1));
    };
    check_size(width, height)?;
    let written = lines[header.len()..].iter().filter(|line| !line.is_empty());
    let rows = written.map(|line| letters(text, line.trim())).collect_vec();
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let cells = row.len();
        let message = format!("this row has {cells} cells, but the map's width is {width}");
        return Err(Error::new(message).at_offset(text, row[0].offset as usize));
    }
    if rows.len() != height {
        let count = rows.len();
        let message = format!("the map has {count} rows, but its height is {height}");
        return Err(Error::new(message).at_offset(text, text.trim_end().len()));
    }
    Ok(rows)
}

/// Skips a first line that gives the number of rows, alone or beside the number of columns.
fn without_size_line<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let Some((first, rest)) = lines.split_first() else {
        return lines;
    };
    let numbers: Vec<usize> = fields(first)
        .map(str::parse)
        .try_collect()
        .unwrap_or_default();
    let is_unlike = |next: &&str| next.len() > first.len() || fields(next).count() < numbers.len();
    if rest.first().is_some_and(is_unlike) && numbers.len() <= 2 && numbers.contains(&rest.len()) {
        rest
    } else {
        lines
    }
}

fn plain_rows(text: &str, lines: &[&str]) -> Result<Vec<Row>, Error> {
    let written = || lines.iter().filter(|line| !line.is_empty());
    let is_listed = written().any(|line| line.contains(SEPARATORS) || line.contains(QUOTES));
    // Spaces are floor, unless every row is the same number of single letters with spaces between.
    let is_spaced = written()
        .flat_map(|line| line.split_whitespace())
        .all(|field| symbol(field, '#').is_some());
    let counts = written().map(|line| line.split_whitespace().count());
    if is_listed || is_spaced && counts.dedup().count() == 1 {
        return written().map(|line| listed_row(text, line)).collect();
    }
    if lines.len() > MAX_SIDE {
        check_size(lines[0].chars().count(), lines.len())?;
    }
    Ok(lines.iter().map(|line| letters(text, line)).collect())
}

/// The rows of a list of lists, or of a list of strings, in the text from `first_line` on.
fn bracketed_rows(text: &str, first_line: &str) -> Result<Vec<Row>, Error> {
    let pieces = text[offset_in(text, first_line)..].split(OPENERS).skip(1);
    let innermost = pieces.filter_map(|piece| Some(piece.split_once(CLOSERS)?.0));
    let lists = innermost.collect_vec();
    match lists[..] {
        [] => Err(Error::new("a bracket is never closed").at_offset(text, text.trim_end().len())),
        [only] if quoted(only).any(|string| string.chars().count() > 1) => {
            Ok(quoted(only).map(|string| letters(text, string)).collect())
        }
        _ => lists.iter().map(|list| listed_row(text, list)).collect(),
    }
}

fn quoted(list: &str) -> impl Iterator<Item = &str> {
    list.split(QUOTES).skip(1).step_by(2)
}

/// A row whose cells have commas, semicolons, tabs or spaces between them.
fn listed_row(text: &str, list: &str) -> Result<Row, Error> {
    if let Ok(string) = quoted(list).exactly_one() {
        return Ok(letters(text, string));
    }
    let list = list.trim_end().trim_end_matches(SEPARATORS);
    let fields = if list.contains(SEPARATORS) {
        list.split(SEPARATORS).collect_vec()
    } else if list.contains(QUOTES) {
        quoted(list).collect_vec()
    } else {
        list.split_whitespace().collect_vec()
    };
    let cell = |field: &str| {
        let field = field.trim().trim_matches(QUOTES);
        let offset = offset_in(text, field);
        let letter = symbol(field, '#').ok_or_else(|| {
            let message = format!(
                "`{}` is not a cell; write one character for each, with costs from 1 to 9",
                excerpt(field)
            );
            Error::new(message).at_offset(text, offset)
        })?;
        Ok(Letter {
            letter,
            offset: offset as u32,
        })
    };
    fields.into_iter().map(cell).collect()
}

/// A cell for each character of `part`, ignoring the variation selector that follows an emoji.
fn letters(text: &str, part: &str) -> Row {
    let start = offset_in(text, part);
    part.char_indices()
        .filter(|&(_, letter)| letter != EMOJI_SELECTOR)
        .map(|(offset, letter)| Letter {
            letter,
            offset: (start + offset) as u32,
        })
        .collect()
}
