//! Maps as they were read in runs up to version 4.

use itertools::Itertools;

use super::{picture, turn};
use crate::model::Level;

/// Comments were passed over even if nothing else was there, and so were the lines beside a picture
/// that say who moves, in words or as a field of JSON.
pub(super) fn level(map: &str) -> Option<Level> {
    let has_rows = map.lines().filter_map(picture::rows).flatten().count() >= picture::HEIGHT;
    let is_turn =
        |line: &str| has_rows && picture::rows(line).is_none() && turn::side(line).is_some();
    let was_ignored = |line: &&str| line.trim_start().starts_with('#') || is_turn(line);
    let mut kept = map.lines().filter(|line| !was_ignored(line));
    map.lines()
        .any(|line| was_ignored(&line))
        .then(|| Level::new("", &kept.join("\n")))
}
