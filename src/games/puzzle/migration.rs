//! Maps as they were read in runs up to version 4.

use itertools::Itertools;

use crate::model::Level;
use crate::model::text::table::fields;

/// Four or sixteen plain numbers were a square whatever their rows. On one line they still are.
pub(super) fn level(map: &str) -> Option<Level> {
    let is_plain = fields(map).all(|field| field.parse::<u8>().is_ok());
    let side = [2, 4]
        .into_iter()
        .find(|side| side * side == fields(map).count())?;
    let mut lengths = map.split(['\n', ';']).map(|row| fields(row).count());
    let is_square_still = lengths.all(|length| [0, side, side * side].contains(&length));
    (is_plain && !is_square_still).then(|| Level::new("", &fields(map).join(" ")))
}
