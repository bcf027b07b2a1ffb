//! The hashes that a sweep's CSV stores: the sweep's id, and each game's start.
//!
//! Both are taken of text that is defined here, so they are the same on every platform and with
//! every compiler. That text is part of the CSV's format.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::run::Setup;

/// `text` in double quotes. Quotes, backslashes and characters that cannot be seen are escaped.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\0' => quoted += r"\0",
            '\t' => quoted += r"\t",
            '\n' => quoted += r"\n",
            '\r' => quoted += r"\r",
            _ if is_invisible(letter) => {
                write!(quoted, r"\u{{{:x}}}", u32::from(letter)).expect("memory can be written");
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Controls, odd spaces, combining marks, variation selectors and private characters. The ranges
/// are fixed, since Unicode's own classes grow with each of its versions.
fn is_invisible(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0..=0x1F
            | 0x7F..=0xA0
            | 0xAD
            | 0x300..=0x36F
            | 0x2000..=0x200F
            | 0x2028..=0x202F
            | 0x205F..=0x206F
            | 0x20D0..=0x20F0
            | 0x3000
            | 0x3099..=0x309A
            | 0xE000..=0xF8FF
            | 0xFE00..=0xFE0F
            | 0xFEFF
    )
}

/// `[a, b]`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// `["a", "b"]`.
pub fn quoted_list(texts: &[impl AsRef<str>]) -> String {
    list(texts.iter().map(|text| quoted(text.as_ref())))
}

/// `{"depth": "6", "greed": "2"}`.
pub fn quoted_map(map: &BTreeMap<String, String>) -> String {
    let entry = |(name, value): (&String, &String)| format!("{}: {}", quoted(name), quoted(value));
    format!("{{{}}}", map.iter().map(entry).join(", "))
}

/// Tells a start from those that other seeds give on the same level. It is 0 if there is only one,
/// and else the hash of three lines: the map, and the state's fields and details as JSON.
pub fn start_of(setup: &Setup) -> u64 {
    if !setup.is_seeded {
        return 0;
    }
    let state = setup.start.json();
    let map = quoted_list(&setup.level.rows());
    fnv1a(&format!("{map}\n{}\n{}", state.fields(), state.details()))
}

/// The start as version 2 hashed it on a 64-bit machine, to continue a file that has such starts.
pub fn version_2_start_of(setup: &Setup) -> u64 {
    if !setup.is_seeded {
        return 0;
    }
    let details = setup.start.json().details().to_string();
    FxBuildHasher.hash_one((&setup.level.map, setup.start.hash_key(), details))
}

/// The 64-bit FNV-1a hash. A CRC-32 would give two of a million starts the same hash.
fn fnv1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x100_0000_01B3;
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    text.bytes().fold(OFFSET_BASIS, add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn the_text_and_its_hash_are_fixed() {
        let text = "a\"'\\\t\n\u{7f}é e\u{301} ⚪\u{fe0f}█";
        assert_eq!(quoted(text), r#""a\"'\\\t\n\u{7f}é e\u{301} ⚪\u{fe0f}█""#);
        assert_eq!(fnv1a("foobar"), 0x8594_4171_F739_67E8);
    }

    #[test]
    fn starts_have_one_hash_only_if_they_are_the_same() {
        let catalog = Catalog::new();
        for (game, rule, value) in [
            ("pacman", "start", "random"),
            ("connect-four", "opening", "2"),
        ] {
            let first = catalog.setup(game).rule(rule, value).build().unwrap();
            let setups = (0..40).map(|seed| first.reseeded(seed).unwrap());
            let hashes = setups.map(|setup| (start_of(&setup), version_2_start_of(&setup)));
            for [a, b] in hashes.collect_vec().into_iter().array_combinations() {
                assert_eq!(a.0 == b.0, a.1 == b.1, "{game}");
            }
        }
    }
}
