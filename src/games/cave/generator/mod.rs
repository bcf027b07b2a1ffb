//! Fresh caves, of the size and difficulty that the rule settings ask for.

mod draft;
mod easy;
mod hard;
mod miner;
#[cfg(test)]
mod tests;

use self::hard::Recipe;
use crate::model::{Dice, Level, MAX_SIDE};
use crate::params::{Param, Settings};

/// The size of GVGAI's caves.
const WIDTH: i32 = 26;
const HEIGHT: i32 = 13;

pub(super) fn rules() -> [Param; 3] {
    let most = MAX_SIDE as i64;
    let difficulty = "Of the generated cave. Beyond `easy`, monsters are loose, rocks must be \
        dropped, and the quota grows with the cave.";
    [
        Param::choice(
            "difficulty",
            "easy",
            &["easy", "medium", "hard"],
            difficulty,
        ),
        Param::integer(
            "width",
            WIDTH.into(),
            20..=most,
            "The columns of the generated cave.",
        ),
        Param::integer(
            "height",
            HEIGHT.into(),
            12..=most,
            "The rows of the generated cave.",
        ),
    ]
    .map(|param| param.optional().advanced())
}

/// The cave of the default rule settings.
pub(super) fn generate(dice: &mut Dice) -> String {
    easy::generate(WIDTH, HEIGHT, dice)
}

/// The cave that `rules` ask for, if that is not the one of [`generate`].
pub(super) fn generate_for(rules: &Settings, dice: &mut Dice) -> Option<Level> {
    let width = rules.integer("width") as i32;
    let height = rules.integer("height") as i32;
    let recipe = match rules.choice("difficulty") {
        "medium" => Recipe::MEDIUM,
        "hard" => Recipe::HARD,
        _ if (width, height) == (WIDTH, HEIGHT) => return None,
        _ => return Some(Level::new("", &easy::generate(width, height, dice))),
    };
    let cave = recipe.generate(width, height, dice);
    Some(Level {
        rules: [("quota".to_owned(), cave.quota.to_string())].into(),
        ..Level::new("", &cave.map)
    })
}
