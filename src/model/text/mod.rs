//! Text that people type and read: names, numbers, and pasted maps and tables.

pub mod cleaning;
pub mod grid;
pub mod ranges;
pub mod table;
mod words;

use itertools::Itertools;

pub use self::words::{in_lower_case_words, in_words};
use super::Error;

/// Finds the item called `wanted`, ignoring case. `kind` is what the items are, such as "agent".
pub fn find_named<'a, T>(
    kind: &str,
    wanted: &str,
    items: &'a [T],
    name: impl Fn(&T) -> &str,
) -> Result<&'a T, Error> {
    let found = items
        .iter()
        .find(|item| name(item).eq_ignore_ascii_case(wanted.trim()));
    found.ok_or_else(|| unknown_name(kind, wanted, items.iter().map(&name)))
}

/// The error for a name that is none of `known`. It suggests the nearest, if that is close.
pub fn unknown_name<'a>(
    kind: &str,
    wanted: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    const SHORT_LIST: usize = 12;
    let known: Vec<&str> = known.into_iter().unique().collect();
    let wanted = excerpt(wanted);
    let choices = known.iter().join(", ");
    let remedy = match nearest(&wanted, &known) {
        // A long list would bury the likely answer.
        Some(nearest) if known.len() > SHORT_LIST => format!("did you mean `{nearest}`?"),
        Some(nearest) => format!("did you mean `{nearest}`? Choose from: {choices}"),
        None if known.is_empty() => "there is none to choose here".to_owned(),
        None => format!("choose from: {choices}"),
    };
    Error::new(format!("unknown {kind} `{wanted}`; {remedy}"))
}

/// The name that `wanted` is most likely a misspelling or the beginning of, if there is one.
fn nearest<'a>(wanted: &str, known: &[&'a str]) -> Option<&'a str> {
    const LETTERS_PER_TYPO: usize = 3;
    const MOST_TYPOS: usize = 3;
    let wanted = wanted.trim().to_lowercase();
    let letters = wanted.chars().count();
    let close = known.iter().filter_map(|&name| {
        let lower = name.to_lowercase();
        let typos = strsim::damerau_levenshtein(&wanted, &lower);
        let allowed = (letters.max(lower.chars().count()) / LETTERS_PER_TYPO).min(MOST_TYPOS);
        let is_prefix = letters >= LETTERS_PER_TYPO && lower.starts_with(&wanted);
        (typos <= allowed || is_prefix).then_some((typos, name))
    });
    close.min_by_key(|(typos, _)| *typos).map(|(_, name)| name)
}

/// The start of a user's text, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut quoted = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            quoted.extend(character.escape_debug());
        } else {
            quoted.push(character);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        quoted.push('…');
    }
    quoted
}

/// A user's text with a space for each line break or other control character.
pub fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// `text`, ending in an ellipsis if it has more than this many letters.
pub fn shortened(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.to_owned();
    }
    let start = text.chars().take(letters.saturating_sub(1));
    start.chain(['…']).collect()
}

/// `name` and `figure`, shortened to this many `letters` in all. The name is shortened first, but
/// not below `least_for_name`.
pub fn shortened_pair(
    [name, figure]: [&str; 2],
    letters: usize,
    least_for_name: usize,
) -> [String; 2] {
    let kept_for_name = name.chars().count().min(least_for_name);
    let figure = shortened(figure, letters.saturating_sub(kept_for_name));
    [
        shortened(name, letters.saturating_sub(figure.chars().count())),
        figure,
    ]
}

/// `text` with its middle cut out if it has over `most` characters. Settings often differ only at
/// their end.
pub fn elided(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let tail = most / 2;
    text.chars()
        .take(most - tail - 1)
        .chain(['…'])
        .chain(text.chars().skip(length - tail))
        .collect()
}

/// `number` with thousands separators: 14,434.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `number` with at most two decimals, and none where it is whole.
pub fn brief(number: f64) -> String {
    rounded(number, 100.0)
}

/// `number` to the nearest 1 / `scale`.
#[inline]
pub fn round_to(number: f64, scale: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (number * scale).round() / scale + 0.0
}

/// `number` to the nearest 1 / `scale`, or in full if it is too large to have such a part.
pub fn rounded(number: f64, scale: f64) -> String {
    if (number * scale).abs() < 1e15 {
        round_to(number, scale).to_string()
    } else if number.is_infinite() {
        if number > 0.0 { "∞" } else { "-∞" }.to_owned()
    } else {
        number.to_string()
    }
}

/// `number` as JSON, with no decimal point if it is whole, so that a script reads an integer.
pub fn json_number(number: f64) -> serde_json::Value {
    match number.fract() == 0.0 {
        true => (number as i64).into(),
        false => number.into(),
    }
}

/// `count` and a `noun` that has a regular plural: "1 gem", or "2 gems".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_known_twice_is_offered_once() {
        let error = unknown_name("name", "x", ["octile", "zero", "octile"]);
        assert!(error.to_string().ends_with("choose from: octile, zero"));
    }

    #[test]
    fn names_ignore_case_and_a_slip_suggests_the_nearest() {
        let names = ["astar", "planner"];
        let found = find_named("agent", "AStar", &names, |name| name);
        assert_eq!(found, Ok(&"astar"));
        let error = find_named("agent", "planer", &names, |name| name).unwrap_err();
        assert!(error.message.contains("did you mean `planner`"), "{error}");
    }

    #[test]
    fn a_name_that_is_close_to_none_gets_the_list_and_no_guess() {
        let names = ["bfs", "dfs", "ucs", "greedy", "astar"];
        for wanted in ["bidirectional", "iddfs", "x", ""] {
            let message = unknown_name("algorithm", wanted, names).message;
            assert!(
                message.ends_with("`; choose from: bfs, dfs, ucs, greedy, astar"),
                "{message}"
            );
        }
        assert_eq!(nearest("gre", &names), Some("greedy"));
    }
}
