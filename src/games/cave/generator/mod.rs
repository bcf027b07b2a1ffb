//! Fresh caves, of the size and difficulty that the rule settings ask for.

mod draft;
mod easy;
mod hard;
mod miner;
#[cfg(test)]
mod tests;

use self::Difficulty::{Easy, Hard, Medium};
use self::hard::Recipe;
use crate::model::{Dice, Level, MAX_SIDE};
use crate::params::parameters;

/// The size of GVGAI's caves.
const WIDTH: i32 = 26;
const HEIGHT: i32 = 13;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

parameters! {
    pub(super) struct Options {
        group "Generated cave":
        /// Of the generated cave. Beyond `easy`, monsters are loose, rocks must be dropped, and the
        /// quota grows with the cave.
        difficulty: Difficulty = Easy, in [("easy", Easy), ("medium", Medium), ("hard", Hard)]
            => "Difficulty", optional, advanced;
        /// The columns of the generated cave.
        width: i32 = WIDTH, in 20..=MAX_SIDE as i32 => "Width", optional, advanced;
        /// The rows of the generated cave.
        height: i32 = HEIGHT, in 12..=MAX_SIDE as i32 => "Height", optional, advanced;
    }
}

/// The cave of the default rule settings.
pub(super) fn generate(dice: &mut Dice) -> String {
    easy::generate(WIDTH, HEIGHT, dice)
}

/// The cave that `options` ask for, if that is not the one of [`generate`].
pub(super) fn generate_for(options: Options, dice: &mut Dice) -> Option<Level> {
    let Options { width, height, .. } = options;
    let recipe = match options.difficulty {
        Easy if (width, height) == (WIDTH, HEIGHT) => return None,
        Easy => return Some(Level::new("", &easy::generate(width, height, dice))),
        Medium => Recipe::MEDIUM,
        Hard => Recipe::HARD,
    };
    let cave = recipe.generate(width, height, dice);
    Some(Level::new("", &cave.map).with_rule("quota", cave.quota))
}
