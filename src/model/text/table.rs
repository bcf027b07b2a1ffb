//! Splitting a pasted list, table or drawing into fields.
//!
//! Each game decides what its fields mean, since they disagree: a space is floor in a maze and a
//! separator in a puzzle, and `-1` is a wall, a blank or a yellow disc.

/// What spreadsheets put between cells.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const QUOTES: [char; 2] = ['"', '\''];
pub const OPENERS: [char; 3] = ['[', '(', '{'];
pub const CLOSERS: [char; 3] = [']', ')', '}'];
/// What stands between the cells of a drawn board.
pub const BARS: [char; 3] = ['|', '│', '║'];
/// Variation selector 16, which shows the preceding symbol as an emoji. It is not a cell.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

pub fn is_bracket(letter: char) -> bool {
    OPENERS.contains(&letter) || CLOSERS.contains(&letter)
}

pub fn is_box_drawing(letter: char) -> bool {
    ('─'..='╿').contains(&letter)
}

/// Whether `letter` can be part of a line that is drawn between two rows.
pub fn is_border(letter: char) -> bool {
    "+-=_| ".contains(letter) || is_box_drawing(letter)
}

/// The non-empty parts of `text` between white space and the characters that `separates` accepts.
pub fn words(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |letter: char| letter.is_whitespace() || separates(letter))
        .filter(|word| !word.is_empty())
}

/// The fields of a list that is split by white space, commas or semicolons.
pub fn fields(text: &str) -> impl Iterator<Item = &str> {
    words(text, |letter| SEPARATORS.contains(&letter))
}

/// The one character that a field stands for. An empty field is a space, and `-1`, which is the only
/// number of two characters that matrices commonly hold, is `minus_one`.
pub fn symbol(field: &str, minus_one: char) -> Option<char> {
    match without_point(field.trim_end_matches(EMOJI_SELECTOR)) {
        "" => Some(' '),
        "-1" => Some(minus_one),
        field => field.parse().ok(),
    }
}

/// The byte at which `part`, a slice of `text`, begins.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A whole number without the `.` or `.0` that NumPy and spreadsheets put after it.
pub fn without_point(field: &str) -> &str {
    let whole = field.strip_suffix(".0").or(field.strip_suffix('.'));
    whole
        .filter(|whole| whole.parse::<i128>().is_ok())
        .unwrap_or(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_split_at_any_separator() {
        let text = "1, 22;3\t4\r\n";
        let found = Vec::from_iter(fields(text).map(|field| (offset_in(text, field), field)));
        assert_eq!(found, [(0, "1"), (3, "22"), (6, "3"), (8, "4")]);
    }
}
