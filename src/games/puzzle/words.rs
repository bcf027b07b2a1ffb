//! A line of a puzzle file as a label and rows of tiles, without comments, brackets or borders.

use itertools::Itertools;

use crate::model::text::table::{self, BARS, OPENERS, QUOTES, is_border, without_point};

const BLANKS: [&str; 18] = [
    "", "_", "__", "-", "--", "-1", ".", "*", "x", "e", "b", "□", "none", "null", "nil", "nan",
    "blank", "empty",
];
const ROW_ENDS: [char; 5] = [']', ')', '}', '/', ';'];

/// The tile that `word` stands for, with 0 for the blank. A number too large for a tile is 255.
pub(super) fn tile(word: &str) -> Option<u8> {
    if BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(word)) {
        return Some(0);
    }
    let digits = without_point(word);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u8::MAX))
}

pub(super) struct Line<'a> {
    /// Such as `Goal`, or a title.
    pub label: Option<&'a str>,
    /// The words, which are slices of the line.
    pub rows: Vec<Vec<&'a str>>,
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Self {
        let mut rest = line.split(['#', '%']).next().unwrap_or_default();
        rest = rest.split("//").next().unwrap_or_default().trim();
        if rest.len() > 2 && rest.chars().all(is_border) {
            rest = "";
        }
        let mut label = None;
        let count_tiles = |text| words(text).into_iter().filter_map(tile).count();
        if let Some((before, after)) = rest.split_once([':', '='])
            && count_tiles(before) <= 2
        {
            label = Some(before);
            rest = after;
        }
        let rows = rest.split(ROW_ENDS).map(words).map(without_dashes);
        let mut rows = rows.filter(|row| !row.is_empty()).collect_vec();
        let all = rows.concat();
        if all.first().is_some_and(|word| is_prose(word)) {
            label = label.or(Some(rest));
            let tiles = all.iter().skip_while(|word| is_prose(word)).collect_vec();
            let is_title = tiles.iter().any(|word| is_prose(word))
                || (tiles.len() < 3 && !tiles.iter().any(|word| word.len() == 9));
            for row in &mut rows {
                row.retain(|word| !is_title && !is_prose(word));
            }
            rows.retain(|row| !row.is_empty());
        }
        let is_alone = rows.iter().map(Vec::len).all(|words| words == 1);
        for row in &mut rows {
            *row = row.iter().flat_map(|word| spaced(word, is_alone)).collect();
        }
        Self { label, rows }
    }

    pub fn names_a_goal(&self) -> bool {
        let label = self.label.unwrap_or_default().to_lowercase();
        let words = label
            .split(|letter: char| !letter.is_alphabetic())
            .collect_vec();
        let has_any = |names: &[&str]| {
            words
                .iter()
                .any(|word| names.iter().any(|name| word.starts_with(name)))
        };
        has_any(&["goal", "target", "final", "end", "solved"]) && !has_any(&["start", "init"])
    }
}

fn words(row: &str) -> Vec<&str> {
    let separates = |letter| OPENERS.contains(&letter) || ",:".contains(letter);
    let mut words = Vec::new();
    let last_part = row.matches(BARS).count();
    for (number, part) in row.split(BARS).enumerate() {
        if part.trim().is_empty() && (1..last_part).contains(&number) {
            words.push(&part[..0]);
        }
        let pieces = table::words(part, separates);
        let mut pieces = pieces.filter(|word| *word != "->").peekable();
        while let Some(piece) = pieces.next() {
            let is_quote = |piece: &&str| ["'", "\""].contains(piece);
            // A pair of lone quotes is `' '`, which stands for the blank. A single one is dropped.
            if !is_quote(&piece) || pieces.next_if(is_quote).is_some() {
                words.push(piece.trim_matches(QUOTES));
            }
        }
    }
    words
}

/// Takes out the dashes of `1-2-3` and `1 - 2 - 3`. A lone dash, as in `1-2`, is the blank.
fn without_dashes(words: Vec<&str>) -> Vec<&str> {
    const DASHES: [char; 2] = ['-', '–'];
    let is_dash = |word: &&str| word.strip_prefix(DASHES) == Some("");
    if words.len() >= 5 && words.iter().skip(1).step_by(2).all(is_dash) {
        return words.into_iter().step_by(2).collect();
    }
    let mut tiles = Vec::new();
    for word in words {
        let parts = word.split(DASHES).collect_vec();
        let are_tiles = parts
            .iter()
            .all(|part| !part.is_empty() && tile(part).is_some());
        if are_tiles && parts.len() > 2 {
            tiles.extend(parts);
        } else {
            tiles.push(word);
        }
    }
    tiles
}

/// Whether `word` is tiles of one character each, with nothing between them.
fn is_unspaced(word: &str) -> bool {
    let is_tile = |letter: char| tile(letter.encode_utf8(&mut [0; 4])).is_some();
    let digits = word.chars().filter(char::is_ascii_digit).count();
    digits >= 2
        && word.len() <= digits + 1
        && word.chars().all(is_tile)
        && word.chars().all_unique()
}

fn is_prose(word: &str) -> bool {
    word.len() > 1
        && word.contains(char::is_alphabetic)
        && tile(word).is_none()
        && !is_unspaced(word)
}

/// Takes `724506831` apart, and `724` if it is alone in its row.
fn spaced(word: &str, is_alone: bool) -> Vec<&str> {
    if is_unspaced(word) && (word.len() >= 6 || (is_alone && word.len() >= 3)) {
        word.split_inclusive(|_| true).collect()
    } else {
        vec![word]
    }
}
