//! The game's tests, and what they share.

mod editing;
#[cfg(feature = "ecs")]
mod entities;
mod picture;
mod plain_scan;
mod reading;
mod same_as_plain_scan;
mod traces;
mod writing;

use super::Boulders;
use super::bdcff::CaveFile;
use crate::model::{Dice, Error};

/// A file of one cave, which has the lines of `body`.
pub(super) fn cave_file(body: &str) -> String {
    format!("[BDCFF]\nVersion=0.5\n[game]\n[cave]\n{body}\n[/cave]\n[/game]\n[/BDCFF]\n")
}

/// A cave of a file's `text`, with the dice that play goes on with.
pub(super) fn open(
    text: &str,
    cave: usize,
    difficulty: usize,
    seed: i64,
) -> Result<(Boulders, Dice), Error> {
    let mut dice = Dice::mersenne_twister(seed);
    let cave = CaveFile::parse(text)?.load(cave, difficulty, &mut dice)?;
    Ok((cave, dice))
}
