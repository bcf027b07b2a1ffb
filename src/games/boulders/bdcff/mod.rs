//! BDCFF, the text format in which Boulder Dash's players share their caves.
//!
//! A file is first split into sections. A cave is read only when it is asked for, so one that cannot
//! be played does not keep the others from opening.

mod canvas;
mod editing;
mod keys;
mod listing;
mod objects;
mod replays;
mod sections;
mod start_map;
mod support;
mod values;
mod writing;

use self::keys::Keys;
use self::sections::Line;
use super::Boulders;
use super::level::Source;
use crate::model::text::excerpt;
use crate::model::{Dice, Error};

pub(super) use self::editing::EditedCave;
pub(super) use self::replays::Recording;
pub(super) use self::sections::{CaveFile, DIFFICULTIES, MOST_CAVES};
pub(super) use self::writing::plain_file;

/// The keys that a copy of a cave keeps, though they do not affect play.
const CREDITS: [&str; 7] = [
    "Author",
    "Description",
    "Date",
    "WWW",
    "Colors",
    "Remark",
    "Story",
];

/// Those of `lines` that a copy keeps as they are written. Krissz's keys keep their warning alive.
fn kept_lines(lines: &[Line<'_>], other_keys: &[&str]) -> Vec<String> {
    let keys = [&CREDITS[..], &support::KRISSZ_KEYS, other_keys].concat();
    let kept = lines
        .iter()
        .filter(|line| keys.iter().any(|key| line.has_key(key)));
    kept.map(|line| line.text.to_owned()).collect()
}

impl CaveFile<'_> {
    /// Builds the cave at place `number` at `difficulty`, both counted from 1. A cave whose map is
    /// random draws from `dice`, which must be the game's.
    pub fn load(
        &self,
        number: usize,
        difficulty: usize,
        dice: &mut Dice,
    ) -> Result<Boulders, Error> {
        let count = self.caves.len();
        let Some(section) = self.caves.get(number.wrapping_sub(1)) else {
            let message = format!(
                "this file has no cave {number}; set the rule `cave` to a number from 1 to {count}"
            );
            return Err(Error::new(message));
        };
        self.load_section(number, difficulty, dice)
            .map_err(|mut error| {
                let title = match section.name() {
                    "" => format!("cave {number}"),
                    name => format!("cave {number}, \"{}\",", excerpt(name)),
                };
                let remedy = if count > 1 {
                    "; choose another with the rule `cave`"
                } else {
                    ""
                };
                error.message = format!("{title} cannot be played: {}{remedy}", error.message);
                error
            })
    }

    /// The cave at place `number`, which must exist, as a file of its own.
    pub fn only(&self, number: usize) -> String {
        self.extract(&self.caves[number - 1]).text()
    }

    fn load_section(
        &self,
        number: usize,
        difficulty: usize,
        dice: &mut Dice,
    ) -> Result<Boulders, Error> {
        let section = &self.caves[number - 1];
        if section.is_cut_short {
            return Err(section
                .tag
                .error("the file ends before its `[/cave]`, so part of it may be missing"));
        }
        if let Some(tag) = section.unopened_tag {
            return Err(tag.never_opened());
        }
        let mut keys = Keys::new(difficulty);
        keys.apply(&self.properties)?;
        keys.apply_own(&section.properties)?;
        let (layout, cells, slime_random) = start_map::draw(self, section, &keys, dice)?;
        let lines: Vec<Line<'_>> = [&self.properties[..], &section.properties].concat();
        support::check(&lines, &cells, &keys)?;
        let ignored_tags = [self.ignored_tag, section.ignored_tag]
            .into_iter()
            .flatten();
        let ignored = |tag: Line<'_>| {
            format!(
                "the tag {} on line {} is unknown or out of place, so it is ignored",
                tag.quoted(),
                tag.number
            )
        };
        let warnings = ignored_tags
            .map(ignored)
            .chain(start_map::warnings(&section.map, &layout, &cells))
            .chain(support::warning(&lines))
            .collect();
        Ok(Boulders {
            source: Source {
                number,
                caves: self.caves.len(),
                difficulty,
                replays: section.replays.len(),
                game_lines: kept_lines(&self.properties, &["Name"]),
                cave_lines: kept_lines(&section.properties, &[]),
            },
            name: section.name().to_owned(),
            warnings,
            ..Boulders::new(layout, cells, keys.properties, slime_random)
        })
    }
}
