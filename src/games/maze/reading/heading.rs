//! What stands above a maze's rows: a title, rule settings and its size.

use itertools::Itertools;

use super::chosen::setting;
use super::rows::{is_one_cell, placed};
use crate::model::Error;
use crate::model::text::cleaning::is_title;
use crate::model::text::table::fields;

/// The settings that stand above the map, and the text after them and after any title.
pub(super) fn split_off_heading(text: &str) -> (Vec<(&str, &str)>, &str) {
    let mut settings = Vec::new();
    let mut body = text;
    while let Some((line, rest)) = body.split_once('\n') {
        // A row in letters may look like a word, but its letters come again in other rows.
        let own_letters = || {
            let rows = || rest.lines().filter(|line| !is_title(line)).take(100);
            let letters = line
                .chars()
                .filter(|letter| letter.is_alphabetic())
                .unique();
            letters
                .filter(|&letter| !rows().any(|row| row.contains(letter)))
                .count()
        };
        match setting(line.trim()) {
            Some(setting) => settings.push(setting),
            None if line.trim().is_empty() || (is_title(line) && own_letters() > 2) => {}
            None => break,
        }
        body = rest;
    }
    (settings, body)
}

/// Skips a first line that gives the number of rows, alone or beside the number of columns.
pub(super) fn without_size_line<'a, 'b>(
    text: &str,
    lines: &'b [&'a str],
) -> Result<&'b [&'a str], Error> {
    let Some((first, mut rest)) = lines.split_first() else {
        return Ok(lines);
    };
    while let ["", others @ ..] = rest {
        rest = others;
    }
    let sides = fields(first).filter(|field| !["x", "X", "×"].contains(field));
    let numbers: Vec<usize> = sides.map(str::parse).try_collect().unwrap_or_default();
    let is_like_it = |next: &&str| match numbers.len() {
        1 => next.chars().count() == first.chars().count(),
        _ => fields(next).count() == numbers.len() && fields(next).all(is_one_cell),
    };
    if !(1..=2).contains(&numbers.len()) || rest.first().is_none_or(is_like_it) {
        return Ok(lines);
    }
    // Posts and lines take two lines for each row of cells, and underscores one more in all.
    let is_drawn = rest
        .iter()
        .any(|line| line.contains('|') || line.contains('│'));
    let heights = [rest.len(), rest.len() / 2, rest.len() - 1];
    let heights = &heights[..if is_drawn { 3 } else { 1 }];
    if numbers.iter().any(|number| heights.contains(number)) {
        return Ok(rest);
    }
    if rest.iter().any(|line| line.len() <= first.len() + 2) {
        return Ok(lines);
    }
    let message = format!(
        "this line looks like the map's size, but {} rows follow it; correct it, or remove it",
        rest.len()
    );
    Err(placed(Error::new(message), text, first))
}
