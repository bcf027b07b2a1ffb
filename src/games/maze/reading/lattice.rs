//! Mazes whose walls are lines between the cells: drawn with posts and lines or with underscores, or
//! listed as pyamaze saves them.

use itertools::{Itertools, iproduct};

use crate::games::maze::grid::{BELOW, MAX_SIDE, RIGHT};
use crate::model::text::table::{BARS, is_box_drawing, offset_in, words};
use crate::model::{Cell, Error};

/// The symbol of each cell, or of each character. A blank is an empty slice.
pub(super) type Row<'a> = Vec<&'a str>;

pub(super) struct Lattice<'a> {
    pub rows: Vec<Row<'a>>,
    /// For each cell in reading order, whether a wall is [`RIGHT`] of it and [`BELOW`] it.
    pub barriers: Vec<u8>,
    /// The cells behind the gaps in the outer wall.
    pub gaps: Vec<Cell>,
}

pub(super) fn gcd(first: usize, second: usize) -> usize {
    if second == 0 {
        first
    } else {
        gcd(second, first % second)
    }
}

fn is_bar(symbol: &str) -> bool {
    symbol.starts_with(BARS) || symbol == "┃"
}

fn is_dash(symbol: &str) -> bool {
    symbol.starts_with(['-', '_', '=', '–', '—', '─', '═', '━'])
}

fn is_post(symbol: &str) -> bool {
    let is_junction = symbol.starts_with(is_box_drawing) && !is_bar(symbol) && !is_dash(symbol);
    is_junction || symbol.starts_with(['+', 'o', '*', '•'])
}

/// Whether `row` looks like the top of a lattice with several columns.
pub(super) fn has_posts(row: &[&str]) -> bool {
    let posts = row
        .iter()
        .filter(|symbol| is_post(symbol) && !["o", "*"].contains(symbol));
    posts.count() > 2 && row.iter().any(|symbol| is_dash(symbol))
}

/// The cells that `characters` draw, if they form a lattice. Unless the user `insists`, a frame round
/// one room is no lattice, and lines round every cell are only those of a table.
pub(super) fn from_drawing<'a>(
    text: &'a str,
    characters: &[Row<'a>],
    insists: bool,
) -> Option<Lattice<'a>> {
    let top = characters.first()?;
    if !top.iter().any(|symbol| is_dash(symbol)) {
        return None;
    }
    let mut lattice = if top.contains(&"_") && !top.iter().any(|symbol| is_post(symbol)) {
        with_posts(text, &split_underscores(characters))?
    } else {
        with_posts(text, characters)?
    };
    let (width, height) = (lattice.rows[0].len(), lattice.rows.len());
    let walls: u32 = lattice.barriers.iter().map(|bits| bits.count_ones()).sum();
    if !insists && walls as usize == 2 * width * height - width - height {
        lattice.barriers.clear();
    }
    let is_room = top.iter().filter(|symbol| is_post(symbol)).count() == 2
        && lattice.barriers.iter().all(|bits| bits & BELOW == 0);
    (insists || (width > 1 && !is_room)).then_some(lattice)
}

/// Gives the underscores of each row a line of their own, below the cells.
fn split_underscores<'a>(characters: &[Row<'a>]) -> Vec<Row<'a>> {
    let only = |row: &Row<'a>, underscores: bool| {
        let kept = |&symbol: &&'a str| {
            if (symbol == "_") == underscores {
                symbol
            } else {
                &symbol[..0]
            }
        };
        row.iter().map(kept).collect_vec()
    };
    let below = characters[1..]
        .iter()
        .flat_map(|row| [only(row, false), only(row, true)]);
    [characters[0].clone()].into_iter().chain(below).collect()
}

/// Even lines hold the posts and the walls between rows. Odd lines hold the cells, and the walls
/// between columns.
fn with_posts<'a>(text: &'a str, characters: &[Row<'a>]) -> Option<Lattice<'a>> {
    let placed = || {
        let rows = characters.iter().enumerate();
        rows.flat_map(|(y, row)| {
            row.iter()
                .enumerate()
                .map(move |(x, &symbol)| (x, y, symbol))
        })
    };
    let uprights =
        placed().filter(|&(_, y, symbol)| is_bar(symbol) || (y % 2 == 0 && is_post(symbol)));
    let pitch = uprights.map(|(x, ..)| x).fold(0, gcd);
    let (right, bottom) = (
        characters.iter().map(Vec::len).max()? - 1,
        characters.len() - 1,
    );
    if pitch < 2 || right % pitch != 0 || bottom == 0 || bottom % 2 != 0 {
        return None;
    }
    let (width, height) = (right / pitch, bottom / 2);
    let mut rows = vec![vec![&text[..0]; width]; height];
    // The walls above and to the left of each cell, with a further row and column for the outer wall.
    let mut has_wall_above = vec![vec![false; width + 1]; height + 1];
    let mut has_wall_left = has_wall_above.clone();
    for (x, y, symbol) in placed().filter(|(.., symbol)| !symbol.is_empty()) {
        let (column, row) = (x / pitch, y / 2);
        let is_outer = x == 0 || x == right || y == 0 || y == bottom;
        match (x % pitch == 0, y % 2 == 0) {
            (true, _) | (_, true) if symbol == "." => {}
            (true, true) if is_post(symbol) || is_bar(symbol) || is_dash(symbol) => {}
            (true, true) => return None,
            (true, false) if is_bar(symbol) => has_wall_left[row][column] = true,
            (false, true) if is_dash(symbol) => has_wall_above[row][column] = true,
            (true, false) | (false, true) if !is_outer => return None,
            // A mark in a gap of the outer wall belongs to the cell behind it.
            _ => {
                let cell = &mut rows[row.min(height - 1)][column.min(width - 1)];
                *cell = joined(text, cell, symbol)?;
            }
        }
    }
    let bits = |(y, x): (usize, usize)| {
        u8::from(x + 1 < width && has_wall_left[y][x + 1]) * RIGHT
            + u8::from(y + 1 < height && has_wall_above[y + 1][x]) * BELOW
    };
    let has_gap = |&(y, x): &(usize, usize)| {
        (y == 0 && !has_wall_above[0][x])
            || (y + 1 == height && !has_wall_above[height][x])
            || (x == 0 && !has_wall_left[y][0])
            || (x + 1 == width && !has_wall_left[y][width])
    };
    let cells = iproduct!(0..height, 0..width);
    Some(Lattice {
        rows,
        barriers: cells.clone().map(bits).collect(),
        gaps: cells
            .filter(has_gap)
            .map(|(y, x)| Cell::new(x as i32, y as i32))
            .collect(),
    })
}

/// A cell's `symbol` so far with its `next` character: a longer number, or a repeat as in `###`.
fn joined<'a>(text: &'a str, symbol: &'a str, next: &'a str) -> Option<&'a str> {
    if symbol.is_empty() {
        return Some(next);
    }
    let both = &text[offset_in(text, symbol)..offset_in(text, next) + next.len()];
    if both.parse::<f64>().is_ok() {
        Some(both)
    } else {
        (symbol == next).then_some(symbol)
    }
}

/// Reads pyamaze's table of walls, if `lines` have its heading. Each line has a cell's row and column
/// from 1, and then 1 or 0 for whether it is open to the east, west, north and south. An error comes
/// with its line.
pub(super) fn from_table_of_walls<'a>(
    lines: &[&'a str],
) -> Option<Result<Lattice<'a>, (&'a str, Error)>> {
    let split = |line| words(line, |letter| ",;\"()".contains(letter));
    let (&heading, lines) = lines.split_first()?;
    if !split(heading).eq(["cell", "E", "W", "N", "S"]) {
        return None;
    }
    let refuse = |line, cause: &str| {
        Some(Err((
            line,
            Error::new(format!("in pyamaze's table of walls, {cause}")),
        )))
    };
    let mut cells = Vec::new();
    for &line in lines.iter().filter(|line| !line.is_empty()) {
        let numbers: Vec<usize> = split(line)
            .map(str::parse)
            .try_collect()
            .unwrap_or_default();
        let [
            row @ 1..=MAX_SIDE,
            column @ 1..=MAX_SIDE,
            east @ 0..=1,
            _,
            _,
            south @ 0..=1,
        ] = numbers[..]
        else {
            return refuse(
                line,
                "a line is a cell such as \"(1, 2)\", and then four times 0 or 1",
            );
        };
        cells.push((
            row,
            column,
            u8::from(east == 0) * RIGHT + u8::from(south == 0) * BELOW,
        ));
    }
    cells.sort_unstable();
    let (height, width, _) = cells.last().copied().unwrap_or((1, 1, 0));
    let places = cells.iter().map(|&(row, column, _)| (row, column));
    if !places.eq(iproduct!(1..=height, 1..=width)) {
        return refuse(heading, "every cell must have one line");
    }
    let inner = |(row, column, bits): (usize, usize, u8)| {
        bits & (u8::from(column < width) * RIGHT + u8::from(row < height) * BELOW)
    };
    Some(Ok(Lattice {
        rows: vec![vec![&heading[..0]; width]; height],
        barriers: cells.into_iter().map(inner).collect(),
        gaps: Vec::new(),
    }))
}
