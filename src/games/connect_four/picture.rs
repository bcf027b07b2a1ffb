//! The discs of a board, as people draw it and programs print it.

use itertools::Itertools;

use super::board::{COLUMNS, Cells, ROWS, cell};
use crate::model::text::table::{self, BARS, EMOJI_SELECTOR, QUOTES, SEPARATORS, is_bracket};

const WIDTH: usize = COLUMNS as usize;
pub(super) const HEIGHT: usize = ROWS as usize;
const EMPTIES: &str = " .·_-*0⚪⚫⬜⬛🔵🟦◯○□";
const REDS: &str = "XR1A🔴🟥❌●";
const YELLOWS: &str = "OY2B🟡🟨⭕🔵⚫⚪○0";

/// The symbols of its cells, in capitals.
pub(super) type Row = [char; WIDTH];

/// The symbols of red's discs and of yellow's, where there are any.
pub(super) type Symbols = [Option<char>; 2];

pub(super) struct Picture<'a> {
    /// Top row first, each with its offset in the text.
    pub rows: [(usize, Row); HEIGHT],
    /// The word of the text that says who moves.
    pub turn: Option<&'a str>,
}

/// The symbol that `word` would be in a row.
pub(super) fn side_symbol(word: &str) -> Option<char> {
    table::symbol(&word.to_uppercase(), '2')
}

/// It is `None` for a symbol that is usually neither side's.
pub(super) fn is_usually_red(symbol: char) -> Option<bool> {
    let is_yellow = YELLOWS.contains(symbol) && !EMPTIES.contains(symbol);
    (REDS.contains(symbol) || is_yellow).then_some(!is_yellow)
}

/// The row that `line` draws, or all six if it lists the whole board.
pub(super) fn rows(line: &str) -> Option<Vec<Row>> {
    // Emoji are followed by variation selectors, and a list may follow a variable's name.
    let line = line
        .replace([EMOJI_SELECTOR, '\u{20e3}'], "")
        .to_uppercase();
    let line = line.find('[').map_or(&line[..], |start| &line[start..]);
    let line = line
        .replace("' '", ".")
        .replace("''", ".")
        .replace("\" \"", ".")
        .replace("[ ]", "[.]");
    let parts = line.split(BARS).collect_vec();
    let mut cells = match parts[..] {
        [_, inside, _] if inside.chars().count() == WIDTH => inside.chars().collect(),
        [_, inside, _] => listed(inside)?,
        [_, ref inside @ .., _] if inside.len() == WIDTH => symbols(inside)?,
        _ if parts.len() == WIDTH => symbols(&parts)?,
        _ => listed(&line)?,
    };
    // The rows of a drawing may be numbered.
    let is_drawing = !cells.iter().all(char::is_ascii_digit);
    if cells.len() == WIDTH + 1 && cells[0].is_ascii_digit() && is_drawing {
        cells.remove(0);
    }
    let is_board = [WIDTH, WIDTH * HEIGHT].contains(&cells.len());
    let is_prose =
        cells.iter().unique().count() > 3 && cells.iter().any(|cell| cell.is_alphabetic());
    let (rows, _) = cells.as_chunks();
    (is_board && !is_prose).then(|| rows.to_vec())
}

/// Cells with separators between them, or with nothing.
fn listed(text: &str) -> Option<Vec<char>> {
    let separates =
        |letter| is_bracket(letter) || QUOTES.contains(&letter) || ",;/".contains(letter);
    let words = table::words(text, separates).collect_vec();
    let is_unspaced = words
        .iter()
        .all(|word| word.chars().count().is_multiple_of(WIDTH));
    match words[..] {
        [] if !text.contains([',', ';']) => None,
        [_, ..] if is_unspaced => Some(words.concat().chars().collect()),
        [number, row] if number.len() == 1 && row.chars().count() == WIDTH => {
            Some(words.concat().chars().collect())
        }
        // A spreadsheet leaves empty cells empty.
        _ if words.len() < WIDTH => symbols(&text.split(SEPARATORS).collect_vec()),
        _ => symbols(&words),
    }
}

fn symbols(words: &[&str]) -> Option<Vec<char>> {
    let symbol = |word: &&str| match word.trim() {
        "NONE" | "NULL" => Some(' '),
        word => table::symbol(word, '2'),
    };
    words.iter().map(symbol).collect()
}

/// Whether `line` numbers the columns.
pub(super) fn is_ruler(line: &str) -> bool {
    let digits = String::from_iter(line.chars().filter(char::is_ascii_alphanumeric));
    ["1234567", "0123456"].contains(&digits.as_str())
}

/// Whether `line` is a border rather than a row. Dashes are empty cells only if `text` has discs
/// among them.
pub(super) fn is_border(line: &str, text: &str) -> bool {
    let has_discs_among = |stroke| {
        let mut drawn = text.lines().filter_map(rows).flatten();
        drawn.any(|row| row.contains(&stroke) && !row.iter().all_equal())
    };
    match rows(line).as_deref() {
        Some([cells]) => {
            cells.iter().all_equal()
                && cells[0] != ' '
                && table::is_border(cells[0])
                && !has_discs_among(cells[0])
        }
        _ => false,
    }
}

/// Red's discs and yellow's, and their symbols.
pub(super) fn discs(rows: &[Row; HEIGHT]) -> Result<([Cells; 2], Symbols), String> {
    let symbols = rows.iter().flatten().copied().unique().collect_vec();
    let emptiness = |symbol: &char| {
        let on_top = rows[0].iter().filter(|cell| *cell == symbol).count();
        (EMPTIES.contains(*symbol), on_top)
    };
    let likeliest = symbols.iter().copied().max_by_key(emptiness);
    let empty = likeliest.filter(|&symbol| symbols.len() != 2 || EMPTIES.contains(symbol));
    let mut sides = symbols.clone();
    sides.retain(|&symbol| Some(symbol) != empty);
    sides.sort_by_key(|&symbol| (!REDS.contains(symbol), YELLOWS.find(symbol), symbol));
    let sides = match sides[..] {
        [] => [None, None],
        [only] if YELLOWS.contains(only) => [None, Some(only)],
        [only] => [Some(only), None],
        [first, second] if first == '🟡' || first == 'Y' => [Some(second), Some(first)],
        [first, second] => [Some(first), Some(second)],
        _ => {
            return Err(format!(
                "this picture has the symbols `{}`; use one for each side and one for an empty cell",
                String::from_iter(symbols).escape_debug()
            ));
        }
    };
    let discs = sides.map(|side| {
        let mut discs = 0;
        for (row, drawn) in (0..ROWS).rev().zip(rows) {
            for column in drawn.iter().positions(|&symbol| Some(symbol) == side) {
                discs |= cell(column as u8, row);
            }
        }
        discs
    });
    Ok((discs, sides))
}
