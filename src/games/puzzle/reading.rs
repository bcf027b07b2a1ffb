//! Finding the boards in a text. A board ends where its tiles are complete, so blank lines do not
//! matter.

use itertools::Itertools;

use super::tiles::{MOST_CELLS, Tiles, is_shape};
use super::words::{Line, tile};
use crate::model::Error;
use crate::model::text::cleaning::{cleaned, is_title};
use crate::model::text::excerpt;
use crate::model::text::table::offset_in;

/// A board as it stands in a text.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub tiles: Tiles,
    pub offset: usize,
    pub is_labelled_goal: bool,
    pub is_grid: bool,
    /// Whether its tiles were written as one row.
    pub is_list: bool,
}

struct Row<'a> {
    words: Vec<&'a str>,
    line: usize,
    /// It rises at each blank line and label.
    paragraph: usize,
    /// Whether a label stands before it, and if so whether that names a goal.
    label: Option<bool>,
}

/// Whether `line` can be read without the lines after it.
pub(super) fn stands_alone(line: &str, width: Option<usize>) -> bool {
    let line = cleaned(line);
    let Line { label, rows } = Line::read(&line);
    let count: usize = rows.iter().map(Vec::len).sum();
    // A row of a grid has up to 12 tiles, and so may a board with an index and an answer.
    let is_board = || boards(&line, width, &mut Vec::new()).is_ok();
    let is_long = count > MOST_CELLS / 2 || (count > width.unwrap_or(8) && is_board());
    label.is_none() && (count == 0 || is_long)
}

/// Every board in `text`. A list of tiles is a square unless `width` says otherwise.
pub(super) fn boards(
    text: &str,
    width: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<Written>, Error> {
    let text = &cleaned(text);
    let rows = rows(text);
    check_limit(text, &rows)?;
    let mut boards = Vec::new();
    let mut next = 0;
    let mut label = None;
    while let [first, later @ ..] = &rows[next..] {
        label = first.label.or(label);
        let found = whole_rows(&rows[next..], width);
        let found = found.or_else(|| line_with_extras(&rows[next..], width, notes));
        // A size line may make a small board with the first row under it, such as `2 3` over `1 0`.
        let is_size = |area| {
            sides(first).is_some()
                && whole_rows(later, width).is_some_and(|(own, _)| own.area() > area)
        };
        let Some((tiles, used)) = found.filter(|(tiles, _)| !is_size(tiles.area())) else {
            if !is_aside(first, later, width, boards.len()) {
                return Err(diagnose(text, &rows, next));
            }
            next += 1;
            continue;
        };
        boards.push(Written {
            tiles,
            offset: offset_in(text, first.words[0]),
            is_labelled_goal: label == Some(true),
            is_grid: rows[next + used - 1].line > first.line,
            is_list: used == 1,
        });
        label = None;
        next += used;
    }
    Ok(boards)
}

fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut paragraph = 0;
    let mut label = None;
    for (number, written) in text.lines().enumerate() {
        let line = Line::read(written);
        if line.label.is_some() {
            label = Some(line.names_a_goal());
        }
        if line.label.is_some() || written.trim().is_empty() {
            paragraph += 1;
        }
        let words = line.rows.concat();
        // A title that begins with a number, such as `8 puzzle`.
        let tiles = words.iter().filter_map(|word| tile(word)).count();
        if rows.is_empty() && is_title(written) && tiles < words.len().min(4) {
            continue;
        }
        for words in line.rows {
            rows.push(Row {
                words,
                line: number,
                paragraph,
                label,
            });
            label = None;
        }
    }
    rows
}

/// Refuses a board with too many cells, before a part of it can be taken for a smaller one.
fn check_limit(text: &str, rows: &[Row<'_>]) -> Result<(), Error> {
    let is_alike = |a: &Row<'_>, b: &Row<'_>| a.words.len() == b.words.len() && b.label.is_none();
    for grid in rows.chunk_by(is_alike) {
        let (width, words) = (grid[0].words.len(), words_of(grid));
        // A board on one line may have an index and an answer too.
        let is_list = width > MOST_CELLS + 2;
        let words = if is_list { &words[..width] } else { &words };
        let are_tiles = words.iter().all(|word| tile(word).is_some());
        let is_large = is_list || (grid.len() > 1 && words.len() > MOST_CELLS);
        if !(is_large && are_tiles && words.iter().all_unique()) {
            continue;
        }
        let side = words.len().isqrt();
        let size = match (is_list || width == 1, side * side == words.len()) {
            (false, _) => format!("is {width} x {}", grid.len()),
            (true, true) => format!("is {side} x {side}"),
            (true, false) => format!("has {} cells", words.len()),
        };
        let message =
            format!("this board {size}, and the limit is {MOST_CELLS} cells, such as 5 x 5");
        return Err(Error::new(message).at_offset(text, offset_in(text, words[0])));
    }
    Ok(())
}

fn words_of<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows.iter().flat_map(|row| &row.words).copied().collect()
}

/// The tiles, if `words` has each of them once.
fn complete(words: &[&str]) -> Option<Vec<u8>> {
    let tiles: Vec<u8> = words.iter().map(|word| tile(word)).collect::<Option<_>>()?;
    let is_in_range = tiles.iter().all(|&tile| usize::from(tile) < tiles.len());
    (is_in_range && tiles.iter().all_unique()).then_some(tiles)
}

/// The board that `words` make, with the first of `widths` that fits, or else as a square.
fn board(words: &[&str], widths: [Option<usize>; 2]) -> Option<Tiles> {
    let side = Some(words.len().isqrt()).filter(|side| side * side == words.len());
    let mut widths = widths.into_iter().chain([side]).flatten();
    let width = widths.find(|&width| is_shape(words.len(), width))?;
    Some(Tiles::new(&complete(words)?, width))
}

/// The largest board that begins `rows`, and the rows that it takes.
fn whole_rows(rows: &[Row<'_>], width: Option<usize>) -> Option<(Tiles, usize)> {
    let following = rows.get(1..)?.iter().take(MOST_CELLS - 1);
    let most = 1 + following.take_while(|row| row.label.is_none()).count();
    (1..=most).rev().find_map(|used| {
        let lengths = rows[..used].iter().map(|row| row.words.len());
        let row_length = lengths.dedup().exactly_one().ok();
        let tiles = board(&words_of(&rows[..used]), [width, row_length])?;
        // A long list may be wrapped into uneven lines, but four tiles never are.
        (row_length.is_some() || tiles.area() > 4).then_some((tiles, used))
    })
}

/// A board on one line, with an answer after it, an index before it, or both.
fn line_with_extras(
    rows: &[Row<'_>],
    width: Option<usize>,
    notes: &mut Vec<String>,
) -> Option<(Tiles, usize)> {
    let used = rows
        .iter()
        .take_while(|row| row.line == rows[0].line)
        .count();
    let words = words_of(&rows[..used]);
    let longest_row = rows[..used].iter().map(|row| row.words.len()).max();
    let without = |before: usize, after: usize| {
        let kept = words.get(before..words.len() - after)?;
        // So few words are more likely a row of a grid.
        board(kept, [width, longest_row.filter(|_| used > 2)]).filter(|tiles| tiles.area() > 4)
    };
    if without(0, 1).is_some() && without(1, 0).is_some() {
        notes.push(
            "a line begins and ends with the same number; the last is taken for an answer, so \
             remove the first if it is an index"
                .to_owned(),
        );
    }
    let tiles = without(0, 1).or(without(1, 0)).or(without(1, 1))?;
    Some((tiles, used))
}

/// Whether `row` is not part of a board: a size, a count, an index or an answer on a line of its
/// own.
fn is_aside(row: &Row<'_>, later: &[Row<'_>], width: Option<usize>, boards_before: usize) -> bool {
    let next = whole_rows(later, width);
    if let Some([rows, columns]) = sides(row) {
        return next.is_some_and(|(tiles, _)| {
            [[rows, columns], [columns, rows]].contains(&[tiles.height(), tiles.width()])
        });
    }
    let is_one_number = matches!(row.words[..], [word] if tile(word).is_some());
    is_one_number
        && later.first().map_or(boards_before > 0, |row| {
            next.is_some() || row.label.is_some() || row.words.len() > 8
        })
}

/// The two numbers of a row that could be a size, such as `3 4` or `3 x 4`.
fn sides(row: &Row<'_>) -> Option<[usize; 2]> {
    match row.words[..] {
        [first, second] | [first, "x" | "X" | "×", second] => {
            Some([first.parse().ok()?, second.parse().ok()?])
        }
        _ => None,
    }
}

/// Says why no board begins at row `at`.
fn diagnose(text: &str, rows: &[Row<'_>], at: usize) -> Error {
    let error =
        |word: &str, message: String| Error::new(message).at_offset(text, offset_in(text, word));
    if let (Some([first, second]), Some(list)) = (sides(&rows[at]), rows.get(at + 1))
        && first != second
        && first.checked_mul(second) == Some(list.words.len())
    {
        let message = format!(
            "this list may have {first} or {second} columns; set the rule `width` to one of them"
        );
        return error(list.words[0], message);
    }
    // A size line is no part of the board that is at fault.
    let is_size = rows[at].words.len() <= 2
        && rows
            .get(at + 1)
            .is_some_and(|next| next.words.len() > rows[at].words.len());
    let (rows, at) = if is_size {
        (&rows[at + 1..], 0)
    } else {
        (rows, at)
    };
    let like_it = |part: fn(&Row<'_>) -> usize| {
        let alike = rows.iter().filter(|row| part(row) == part(&rows[at]));
        alike.flat_map(|row| &row.words).copied().collect_vec()
    };
    let mut words = like_it(|row| row.line);
    if words.len() < 9 && complete(&words).is_none_or(|tiles| tiles.len() < 6) {
        words = like_it(|row| row.paragraph);
    }
    let count = words.len();
    if let Some(word) = words.iter().find(|word| tile(word).is_none()) {
        let message = format!(
            "`{}` is not a tile; write numbers, with 0 for the blank",
            excerpt(word)
        );
        return error(word, message);
    }
    let tiles = words.iter().filter_map(|word| tile(word)).collect_vec();
    let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or(0);
    let is_wrong = |&place: &usize| {
        usize::from(tiles[place]) >= count || tiles[..place].contains(&tiles[place])
    };
    if (2..count).any(|width| is_shape(count, width))
        && let Some(place) = (0..count).find(is_wrong)
    {
        let cause = if usize::from(tiles[place]) < count {
            "is here twice"
        } else {
            "is too large for this board"
        };
        let message = format!(
            "tile {} {cause}, and {missing} is missing; write each of 0 to {} once, with 0 for the blank",
            excerpt(words[place]),
            count - 1
        );
        return error(words[place], message);
    }
    error(words[0], no_board(count))
}

pub(super) fn no_board(count: usize) -> String {
    format!(
        "a square board has 4, 9, 16 or 25 tiles, and this has {count}; write a rectangle of up to 25 \
         as equal rows, or set the rule `width`"
    )
}
