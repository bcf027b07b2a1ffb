//! Splits a maze's text into a symbol for each cell, whatever separates the cells.

use itertools::Itertools;

use super::chosen::{Chosen, setting};
use super::lattice::{self, Lattice, Row, gcd};
use crate::games::maze::grid::MAX_SIDE;
use crate::model::text::cleaning::is_title;
use crate::model::text::table::{
    CLOSERS, EMOJI_SELECTOR, OPENERS, QUOTES, SEPARATORS, fields, offset_in, without_point,
};
use crate::model::{Cell, Error, Trimmed};
use crate::params::Settings;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A wall is a cell.
    Cells,
    /// A wall is a line between two cells.
    Lines,
    /// Its letters have meanings of their own.
    MovingAi,
}

/// Each symbol is a slice of `text`, so that an error can point at it. A blank is an empty slice.
pub(super) struct Table<'a> {
    text: &'a str,
    /// A short row is followed by floor.
    rows: Vec<Row<'a>>,
    pub width: usize,
    pub form: Form,
    /// As in a [`Lattice`]. Both are empty unless the form is [`Form::Lines`].
    pub barriers: Vec<u8>,
    pub gaps: Vec<Cell>,
}

pub(super) fn read<'a>(
    text: &'a str,
    rules: &'a Settings,
) -> Result<(Table<'a>, Chosen<'a>), Error> {
    let first_word = text.split_whitespace().next().unwrap_or("").to_lowercase();
    if first_word == "version" {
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

fn placed(error: Error, text: &str, part: &str) -> Error {
    error.at_offset(text, offset_in(text, part))
}

impl<'a> Table<'a> {
    fn new(text: &'a str, rows: Vec<Row<'a>>, form: Form) -> Result<Self, Error> {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        check_size(width, rows.len())?;
        if width == 0 {
            return Err(Error::new("the map is empty; write one row a line").at(1, 1));
        }
        Ok(Self {
            text,
            rows,
            width,
            form,
            barriers: Vec::new(),
            gaps: Vec::new(),
        })
    }

    fn of_lines(text: &'a str, lattice: Lattice<'a>) -> Result<Self, Error> {
        Ok(Self {
            barriers: lattice.barriers,
            gaps: lattice.gaps,
            ..Self::new(text, lattice.rows, Form::Lines)?
        })
    }

    /// A table whose cells were separated. Unless it writes floor as nothing, a short row is a slip.
    fn listed(text: &'a str, mut rows: Vec<Row<'a>>) -> Result<Self, Error> {
        let has_blanks = rows.iter().flatten().any(|symbol| symbol.is_empty());
        let lengths = rows.iter().map(Vec::len).counts();
        let usual = rows
            .iter()
            .rev()
            .map(Vec::len)
            .max_by_key(|length| lengths[length]);
        let odd = rows
            .iter()
            .find(|row| Some(row.len()) != usual && !row.is_empty());
        if let Some((row, usual)) = odd
            .zip(usual)
            .filter(|_| !has_blanks && !text.contains('\t'))
        {
            let message = format!(
                "this row has {} cells where others have {usual}; make all rows equally long, and \
                 remove whatever is not a row",
                row.len()
            );
            return Err(placed(Error::new(message), text, row[0]));
        }
        for row in &mut rows {
            while row.pop_if(|symbol| symbol.is_empty()).is_some() {}
        }
        remove_numbering(&mut rows);
        Self::new(text, rows, Form::Cells)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let width = self.width as i32;
        (0..self.rows.len() as i32).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    pub fn symbols(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied()
    }

    pub fn symbol_at(&self, cell: Cell) -> Option<&'a str> {
        self.rows
            .get(cell.y as usize)?
            .get(cell.x as usize)
            .copied()
    }

    pub fn border(&self) -> impl Iterator<Item = Cell> + use<> {
        let (right, bottom) = (self.width as i32 - 1, self.rows.len() as i32 - 1);
        let is_on_border =
            move |cell: &Cell| [0, right].contains(&cell.x) || [0, bottom].contains(&cell.y);
        self.cells().filter(is_on_border)
    }

    /// Whether the border is all `symbol`, but for an entrance and an exit that are not corners.
    pub fn is_enclosed_by(&self, symbol: &str) -> bool {
        let (right, bottom) = (self.width as i32 - 1, self.rows.len() as i32 - 1);
        let is_corner = |cell: &Cell| [0, right].contains(&cell.x) && [0, bottom].contains(&cell.y);
        let others = self
            .border()
            .filter(|&cell| self.symbol_at(cell) != Some(symbol))
            .collect_vec();
        right.min(bottom) > 1 && others.len() <= 2 && !others.iter().any(is_corner)
    }

    pub fn error_at(&self, symbol: &str, message: impl Into<String>) -> Error {
        placed(Error::new(message), self.text, symbol)
    }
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

/// The settings that stand above the map, and the text after them and after any title.
fn split_off_heading(text: &str) -> (Vec<(&str, &str)>, &str) {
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

/// Skips a first line that gives the number of rows, alone or beside the number of columns.
fn without_size_line<'a, 'b>(text: &str, lines: &'b [&'a str]) -> Result<&'b [&'a str], Error> {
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

fn is_one_cell(field: &str) -> bool {
    characters(field).len() == 1 || field.parse::<f64>().is_ok()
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

/// The rows of a Markdown table, if `lines` are one and no cell is empty.
fn between_bars<'a>(lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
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

/// No cost is written with a 0 before it.
fn is_spaced_cell(field: &str) -> bool {
    is_one_cell(field) && !matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// The rows of a list of lists, or of a list of strings.
fn bracketed_rows<'a>(text: &str, body: &'a str) -> Result<Vec<Row<'a>>, Error> {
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
fn listed_row(list: &str) -> Row<'_> {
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

/// Removes the numbers of the columns and of the rows. Without the latter, the first row could be
/// costs, so it is removed only from above a matrix of zeros and ones, as pandas writes that.
fn remove_numbering(rows: &mut Vec<Row<'_>>) {
    let counts_from = |first: usize, labels: &[&str]| {
        labels.len() > 1
            && (first..)
                .zip(labels)
                .all(|(index, label)| label.parse() == Ok(index))
    };
    let Some((heading, body)) = rows.split_first() else {
        return;
    };
    let index = body
        .iter()
        .filter_map(|row| row.first().copied())
        .collect_vec();
    let has_index = matches!(heading.split_first(), Some((&"", labels))
        if [0, 1].into_iter().any(|first| counts_from(first, labels) && counts_from(first, &index)));
    let is_cost = |symbol: &&str| symbol.parse().is_ok_and(|cost: f64| cost > 1.0);
    let is_matrix = !body.is_empty() && !body.iter().flatten().any(is_cost);
    if has_index || (is_matrix && heading.len() > 2 && counts_from(0, heading)) {
        rows.remove(0);
        for row in rows.iter_mut().filter(|row| has_index && !row.is_empty()) {
            row.remove(0);
        }
    }
}

/// A cell for each character of `part`, ignoring the variation selector that follows an emoji.
fn characters(part: &str) -> Row<'_> {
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
