//! Removing what chats, spreadsheets and NumPy put around a pasted map.
//!
//! Whatever is removed becomes spaces, so a byte offset is the same before and after.

use itertools::Itertools;

use super::table::{self, SEPARATORS, is_bracket, offset_in};

/// `text` without code fences, Excel's `sep=` line and rows of bare commas, and with NumPy's
/// `1.000e+00` as `1`. Rows of bare commas stay if other rows leave cells empty too, since they
/// are then rows of empty cells, unless every second row is one.
pub fn cleaned(text: &str) -> String {
    let is_bare = |line: &str| line.contains([',', ';']) && table::fields(line).next().is_none();
    let is_wrapping = |line: &str| {
        let line = line.trim().trim_matches('"');
        line.starts_with("```") || line.to_lowercase().starts_with("sep=")
    };
    let has_empty_cells = text.lines().any(|line| {
        let mut cells = line.split(SEPARATORS).dropping_back(1);
        !is_bare(line)
            && !is_wrapping(line)
            && !is_title(line)
            && cells.any(|cell| cell.trim().is_empty())
    });
    let gaps = text.lines().skip(1).step_by(2).collect_vec();
    let is_double_spaced = gaps.len() > 1
        && gaps.iter().all(|line| is_bare(line))
        && !text.lines().step_by(2).any(is_bare);
    let mut clean = text.to_owned();
    for line in text.lines() {
        if is_wrapping(line) || (is_bare(line) && (is_double_spaced || !has_empty_cells)) {
            overwrite(&mut clean, text, line, "");
        }
    }
    let separates = |letter| SEPARATORS.contains(&letter) || is_bracket(letter);
    for word in table::words(text, separates) {
        if let Some(whole) = whole_number(word) {
            overwrite(&mut clean, text, word, &whole.to_string());
        }
    }
    clean
}

/// Whether `line` has a word, and no data after `=` or in a list. A row of a map in letters, such
/// as `SFFH` or `wwsww`, has too few different letters to be a word.
pub fn is_title(line: &str) -> bool {
    let is_word = |word: &str| word.chars().unique().count() >= 4 && word.contains(VOWELS);
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    !line.contains(['=', '[', '{']) && words.any(is_word)
}

const VOWELS: [char; 10] = ['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U'];

/// The value of `word`, if it is a whole number in NumPy's scientific notation.
fn whole_number(word: &str) -> Option<i32> {
    let is_scientific = word.contains("e+") || word.contains("E+");
    let number: f64 = word.parse().ok().filter(|_| is_scientific)?;
    let whole = number as i32;
    (f64::from(whole) == number && whole.to_string().len() <= word.len()).then_some(whole)
}

/// Puts `new` and then spaces into `copy`, where `part` stands in `text`.
fn overwrite(copy: &mut String, text: &str, part: &str, new: &str) {
    let start = offset_in(text, part);
    let padded = new.to_owned() + &" ".repeat(part.len() - new.len());
    copy.replace_range(start..start + part.len(), &padded);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_surrounds_a_table_becomes_spaces() {
        let text = "```csv\nsep=,\n1.0e+00,-2.0e+01\n,\n0,2.5e+00\n```";
        let clean = "      \n     \n1      ,-20     \n \n0,2.5e+00\n   ";
        assert_eq!(cleaned(text), clean);
    }

    #[test]
    fn rows_of_letters_and_of_empty_cells_stay() {
        for text in ["SFHG\nFFFF", "wwsww\nwwgww", ",,\nX,,O"] {
            assert_eq!(cleaned(text), text);
            assert!(!text.lines().any(is_title));
        }
    }
}
