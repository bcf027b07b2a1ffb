//! RON documents, each with the name of its type and a format version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Error, files};

/// The name of each type of document, after a field that identifies one whose name is left out.
const TYPES: [(&str, &str); 6] = [
    ("scenes", "Lesson"),
    ("runs", "Comparison"),
    ("ticks", "Run"),
    ("map", "Level"),
    ("agent", "Preset"),
    ("game", "Study"),
];

/// A document's `version`. It is read alone, since a newer format may have any other fields.
pub fn version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let (_, unnamed) = split_name(text);
    let versioned: Versioned = ron::from_str(unnamed).ok()?;
    Some(versioned.version)
}

/// Parses a RON document that has a `version` field, refusing versions after `newest`.
/// `kind` is what the file should be, such as "run".
pub fn parse_versioned<T: DeserializeOwned>(
    text: &str,
    kind: &str,
    newest: u32,
) -> Result<T, Error> {
    // Each type counts its own versions, so the version of another type would mislead.
    let (name, body) = split_name(text);
    let is_known = body.starts_with('(') && TYPES.iter().any(|&(_, known)| known == name);
    if is_known && !name.eq_ignore_ascii_case(kind) {
        let name = name.to_ascii_lowercase();
        return Err(Error::new(format!(
            "this is a {name} file, and a {kind} file is needed here"
        )));
    }
    if let Some(version) = version(text)
        && !(1..=newest).contains(&version)
    {
        return Err(Error::new(format!(
            "this {kind} has format version {version}, and this Mazemind reads versions 1 to \
             {newest}; open it with a newer Mazemind"
        )));
    }
    // People write `step: 5`, and not `step: Some(5)`.
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        let message = format!("this is not a whole, valid {kind} file: {}", error.code);
        Error::new(message).at(error.span.start.line, error.span.start.col)
    })
}

/// `value` as a RON document that opens with the name of its type.
pub fn to_ron(value: &impl Serialize) -> String {
    to_nested_ron(value, 0)
}

/// The same for a document that holds others, `nesting` levels down.
pub fn to_nested_ron(value: &impl Serialize, nesting: usize) -> String {
    // Anything deeper stays on one line. That is only the cells that an external agent painted,
    // which would otherwise take a line each.
    const PRETTY_DEPTH: usize = 4;
    let style = ron::ser::PrettyConfig::new()
        .depth_limit(PRETTY_DEPTH + nesting)
        .new_line("\n")
        .struct_names(true)
        .escape_strings(false);
    ron::ser::to_string_pretty(value, style).expect("our file types hold only what RON can write")
        + "\n"
}

/// Whether the file is a `T` exactly as [`to_ron`] writes it. One that a person has written or added
/// comments to is not.
pub fn is_as_written<T: Serialize + DeserializeOwned>(path: &Path) -> bool {
    files::read_text(path, 4 * files::MIB).is_ok_and(|text| {
        let parsed = ron::from_str::<T>(&text);
        parsed.is_ok_and(|value| to_ron(&value) == text)
    })
}

/// Whether the file begins as [`to_ron`] begins a document of the type called `name`. This is for
/// types that no person writes, and that may be too large to parse just for this check.
pub fn begins_as(path: &Path, name: &str) -> bool {
    let start = files::head(path, 64);
    let mut words = start
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    words.next() == Some(format!("{name}(").as_bytes()) && words.next() == Some(b"version:")
}

pub fn is_ron(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The name of a RON document's type, such as `Run`. RON lets a document leave it out, and then it
/// is inferred from the fields. Text that is no RON struct, such as a bare map, gives `None`.
pub fn ron_name(text: &str) -> Option<&str> {
    let (name, body) = split_name(text);
    if !body.starts_with('(') {
        return None;
    }
    if !name.is_empty() {
        return Some(name);
    }
    let Ok(ron::Value::Map(fields)) = ron::from_str(body) else {
        return None;
    };
    TYPES
        .into_iter()
        .find(|&(field, _)| fields.get(&field.into()).is_some())
        .map(|(_, name)| name)
}

/// The name that a document opens with, which may be empty, and the text from the next token on.
fn split_name(text: &str) -> (&str, &str) {
    let mut rest = skip_comments(text);
    // An attribute, such as `#![enable(implicit_some)]`, may have comments between its tokens too.
    while rest.starts_with('#') && skip_comments(&rest[1..]).starts_with('!') {
        while let Some(token) = rest.chars().next() {
            rest = skip_comments(&rest[token.len_utf8()..]);
            if token == ']' {
                break;
            }
        }
    }
    let rest = rest.strip_prefix("r#").unwrap_or(rest);
    let body = rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    (&rest[..rest.len() - body.len()], skip_comments(body))
}

/// `text` past the white space and comments that it opens with. Block comments nest.
fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    let mut depth = 0;
    loop {
        if let Some(inside) = rest.strip_prefix("/*") {
            depth += 1;
            rest = inside;
        } else if depth > 0
            && let Some(outside) = rest.strip_prefix("*/")
        {
            depth -= 1;
            rest = outside;
        } else if depth > 0
            && let Some(letter) = rest.chars().next()
        {
            rest = &rest[letter.len_utf8()..];
        } else if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, next_line)| next_line);
        } else {
            return rest;
        }
        rest = rest.trim_start();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Preset {
        version: u32,
        agent: String,
    }

    #[test]
    fn every_valid_opening_gives_the_kind_and_the_version() {
        for opening in [
            "Preset",
            "",
            "r#Preset",
            "// mine (v2)\n\n  Preset ",
            "/* Run( */Preset",
            "/* a /* nested\n */ // é */ Preset /* ) */ // (\n",
            "#![enable(implicit_some)] Preset",
            "# ! [ enable /* ] */ (\nimplicit_some)]\n/**/#![enable(unwrap_newtypes)]",
        ] {
            let text = format!("{opening}(version: 2, agent: \"astar\")");
            assert_eq!(ron_name(&text), Some("Preset"), "{text}");
            let read = |newest| parse_versioned::<Preset>(&text, "preset", newest);
            assert_eq!(read(2).unwrap().agent, "astar");
            assert!(read(1).unwrap_err().message.contains("version 2"), "{text}");
        }
    }

    #[test]
    fn a_bare_map_has_no_kind() {
        for map in ["", "#####\n#P.(#", "wwww\nwAew", "(3, 5)", "/* open", "#!"] {
            assert_eq!(ron_name(map), None, "{map}");
        }
    }
}
