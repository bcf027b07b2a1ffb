//! A line beside a picture that says who moves, such as `2`, `O` or `Yellow to move`.

use itertools::Itertools;

use super::picture::{self, Symbols};
use crate::model::text::table::words;

/// The word of `line` that names the side to move, if the line is about that.
pub(super) fn side(line: &str) -> Option<&str> {
    const ABOUT: [&str; 7] = ["move", "turn", "play", "next", "mark", "current", "side"];
    let words = words(line, |letter| ":=,;.!()'\"’".contains(letter)).collect_vec();
    let is_about = |word: &&str| ABOUT.iter().any(|part| word.to_lowercase().contains(part));
    // Such a line says who has moved, and not who is to.
    let is_other = |word: &&str| ["last", "moved", "played"].contains(&&*word.to_lowercase());
    let is_side = |word: &&str| *word != "a" && is_red(word, [None; 2]).is_some();
    let is_number = |word: &&str| word.parse::<i8>().is_ok();
    // A number may also count exercises or moves, so it must stand as in "player 2" or "2 to move".
    let numbers = words.iter().tuple_windows().filter_map(|(first, second)| {
        let after_about = (is_about(first) && is_number(second)).then_some(second);
        after_about.or((is_number(first) && *second == "to").then_some(first))
    });
    let others = words.iter().filter(|word| !is_number(word));
    let sides = others.chain(numbers).copied().filter(is_side).collect_vec();
    let side = sides.first().copied();
    let names_both = !sides.iter().map(|side| is_red(side, [None; 2])).all_equal();
    match words[..] {
        [word] if picture::side_symbol(word).is_some_and(char::is_alphanumeric) => Some(word),
        [word] => Some(word).filter(is_side),
        // The whole line is no side, so it is refused.
        _ if names_both && words.iter().any(is_about) => Some(line.trim()),
        _ => side.filter(|_| words.iter().any(is_about) && !words.iter().any(is_other)),
    }
}

/// Whether `side` is red, in a picture with these `symbols`. It is `None` if it is neither side.
pub(super) fn is_red(side: &str, symbols: Symbols) -> Option<bool> {
    match side.to_lowercase().as_str() {
        "red" => Some(true),
        "yellow" => Some(false),
        _ => {
            let symbol = picture::side_symbol(side)?;
            let own = symbols.iter().position(|&own| own == Some(symbol));
            own.map(|place| place == 0)
                .or(picture::is_usually_red(symbol))
        }
    }
}

pub(super) fn colour(is_red: bool) -> &'static str {
    if is_red { "red" } else { "yellow" }
}
