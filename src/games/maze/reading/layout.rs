//! Recognises how a maze's text is laid out, and makes a table of it.

use itertools::Itertools;

use super::chosen::Chosen;
use super::heading::{split_off_heading, without_size_line};
use super::lattice::{self, Row, gcd};
use super::rows::{between_bars, bracketed_rows, characters, is_one_cell, listed_row, placed};
use super::table::{Form, Table, check_size};
use crate::games::maze::grid::MAX_SIDE;
use crate::games::maze::scenario::Scenario;
use crate::model::text::table::{OPENERS, QUOTES, SEPARATORS, fields};
use crate::model::{Error, Trimmed};
use crate::params::Settings;

pub(super) fn read<'a>(
    text: &'a str,
    rules: &'a Settings,
) -> Result<(Table<'a>, Chosen<'a>), Error> {
    let first_word = text.split_whitespace().next().unwrap_or("").to_lowercase();
    if Scenario::is_header(&first_word) {
        let message = "this is a list of scenarios; give it to `mazemind solve maze`, or open its \
            map and set the rules `start` and `goal`";
        return Err(Error::new(message).at(1, 1));
    }
    if first_word == "type" {
        let table = Table::new(text, moving_ai_rows(text)?, Form::MovingAi)?;
        return Ok((table, Chosen::new(rules, &[])?));
    }
    let (settings, body) = split_off_heading(text);
    let chosen = Chosen::new(rules, &settings)?;
    let mut lines = Trimmed::new(body).rows;
    // Some programs end each line twice.
    if lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|line| line.is_empty()) {
        lines.retain(|line| !line.is_empty());
    }
    let table = if let Some(lattice) = lattice::from_table_of_walls(&lines) {
        Table::of_lines(
            text,
            lattice.map_err(|(line, error)| placed(error, text, line))?,
        )?
    } else if is_bracketed(&lines) {
        Table::listed(text, bracketed_rows(text, body)?)?
    } else {
        plain_table(text, without_size_line(text, &lines)?, chosen.measure)?
    };
    Ok((table, chosen))
}

/// One bracket further down is more likely a slip in a map of characters.
fn is_bracketed(lines: &[&str]) -> bool {
    let with_openers = lines
        .iter()
        .positions(|line| line.contains(OPENERS))
        .collect_vec();
    matches!(with_openers[..], [0] | [_, _, ..]) || lines.iter().any(|line| line.contains("= ["))
}

fn moving_ai_rows(text: &str) -> Result<Vec<Row<'_>>, Error> {
    let lines = Trimmed::new(text).rows;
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
    let rows = written.map(|line| characters(line.trim())).collect_vec();
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let cells = row.len();
        let message = format!("this row has {cells} cells, but the map's width is {width}");
        return Err(placed(Error::new(message), text, row[0]));
    }
    if rows.len() != height {
        let count = rows.len();
        let message = format!("the map has {count} rows, but its height is {height}");
        return Err(Error::new(message).at_offset(text, text.trim_end().len()));
    }
    Ok(rows)
}

fn plain_table<'a>(
    text: &'a str,
    lines: &[&'a str],
    measure: Option<&str>,
) -> Result<Table<'a>, Error> {
    let written = || lines.iter().copied().filter(|line| !line.is_empty());
    let is_list = |line: &&str| line.contains(SEPARATORS) || line.contains(QUOTES);
    if written().filter(is_list).count() * 2 > written().count() {
        return Table::listed(text, written().map(listed_row).collect());
    }
    if lines.len() > 2 * MAX_SIDE + 1 {
        check_size(lines[0].chars().count(), lines.len())?;
    }
    let rows = lines.iter().map(|line| characters(line)).collect_vec();
    if measure == Some("characters") {
        return Table::new(text, rows, Form::Cells);
    }
    if let Some(lattice) = lattice::from_drawing(text, &rows, measure.is_some()) {
        return Table::of_lines(text, lattice);
    }
    if let Some(top) = rows.iter().take(2).position(|row| lattice::has_posts(row)) {
        let message = "these posts and lines do not form even cells; line them up, or set the \
            rule `measure=characters` if each character is a cell";
        return Err(placed(Error::new(message), text, lines[top]));
    }
    if let Some(rows) = between_bars(lines) {
        return Table::listed(text, rows);
    }

    let columns = rows
        .iter()
        .flat_map(|row| row.iter().positions(|symbol| !symbol.is_empty()));
    let pitch = columns.fold(0, gcd);
    if pitch > 1 {
        let spaced = rows.iter().filter(|row| !row.is_empty());
        let cells = spaced.map(|row| row.iter().copied().step_by(pitch).collect());
        return Table::listed(text, cells.collect());
    }
    // With only zeros and ones, `00 0` is more likely walls and floor than two numbers.
    let has_costs = || written().any(|line| line.contains(|digit| ('2'..='9').contains(&digit)));
    let counts = || written().map(|line| line.split_whitespace().count());
    let is_even = counts().all_equal() || (has_costs() && counts().all(|count| count > 1));
    let has_columns = counts().filter(|&count| count > 1).count() * 2 > counts().count();
    let has_walls_of_one = !has_costs() && written().any(|line| line.contains("111"));
    if has_columns
        && !has_walls_of_one
        && is_even
        && written()
            .flat_map(str::split_whitespace)
            .all(is_spaced_cell)
    {
        return Table::listed(text, written().map(listed_row).collect());
    }
    let widest = written().map(str::len).max().unwrap_or(0);
    let has_digit = |line: &&str| line.contains(|letter: char| letter.is_ascii_digit());
    let is_note = |line: &str| {
        line.len() + 1 < widest && fields(line).all(|field| field.parse::<u32>().is_ok())
    };
    if let Some(line) = written()
        .find(has_digit)
        .filter(|_| written().filter(has_digit).all(is_note))
    {
        let message = "this line has only numbers, unlike the map's rows; remove it, or fill it up if it is a row";
        return Err(placed(Error::new(message), text, line));
    }
    Table::new(text, rows, Form::Cells)
}

/// No cost is written with a 0 before it.
fn is_spaced_cell(field: &str) -> bool {
    is_one_cell(field) && !matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..])
}
