//! The names that a user types, and finding what they name.

use itertools::Itertools;

use super::excerpt;
use crate::model::Error;

/// The two sides of `KEY=VALUE`.
pub fn key_and_value(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once('=')?;
    Some((key.trim().to_owned(), value.to_owned()))
}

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
