//! RON documents, each with the name of its type and a format version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;

/// Parses a RON document that has a `version` field, refusing versions after `newest`.
/// `kind` is what the file should be, such as "run".
pub fn parse_versioned<T: DeserializeOwned>(
    text: &str,
    kind: &str,
    newest: u32,
) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    // The version is read alone, since a newer format may have any other fields.
    let unnamed = ron_name(text).map_or(text, |name| {
        &text[name.as_ptr().addr() - text.as_ptr().addr() + name.len()..]
    });
    if let Ok(Versioned { version }) = ron::from_str(unnamed)
        && !(1..=newest).contains(&version)
    {
        return Err(Error::new(format!(
            "this {kind} has format version {version}, and this Mazemind reads versions 1 to {newest}; \
             open it with a newer Mazemind"
        )));
    }
    ron::from_str(text).map_err(|error| {
        Error::new(format!(
            "this is not a whole, valid {kind} file: {}",
            error.code
        ))
        .at(error.span.start.line, error.span.start.col)
    })
}

/// `value` as a RON document that opens with the name of its type.
pub fn to_ron(value: &impl Serialize) -> String {
    // Deeper than this there are only the cells that a program painted, which would take a line each.
    const DEEPEST_SPREAD: usize = 4;
    let style = ron::ser::PrettyConfig::new()
        .depth_limit(DEEPEST_SPREAD)
        .new_line("\n")
        .struct_names(true)
        .escape_strings(false);
    ron::ser::to_string_pretty(value, style).expect("our file types hold only what RON can write")
        + "\n"
}

pub fn is_ron(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The name that a RON document opens with, such as `Run`, past any comments.
pub fn ron_name(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(str::trim);
    let first = lines
        .find(|line| !line.is_empty() && !line.starts_with("//") && !line.starts_with("#!["))?;
    first.split_once('(').map(|(name, _)| name.trim())
}
