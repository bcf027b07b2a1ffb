//! Level files in a format of a game's own, which may hold several levels and recorded games.

use super::{Error, Level, Rules};
use crate::params::Settings;

/// A game whose players already share levels in a text format, as Boulder Dash's do in BDCFF.
/// Register it with [`Catalog::with_level_format`](crate::Catalog::with_level_format).
///
/// [`Rules::load`] gets the whole text, and rule settings choose a part of it. Spaces in the text
/// are never trimmed, and a file with the format's extension may be UTF-8 or Latin-1.
pub trait LevelFormat: Rules {
    /// The file extension, without its dot.
    const EXTENSION: &'static str;
    /// What begins a comment line. An export ends with one, by which Mazemind knows its own files.
    const COMMENT: &'static str;

    /// Whether `text` is meant to be in this format, even if it is damaged. Other games refuse it.
    fn recognises(text: &str) -> bool;

    /// The levels in `text`, as they are under the other settings in `rules`.
    fn parts(text: &str, rules: &Settings) -> Result<Vec<Part>, Error>;

    /// Parses `text` once, and gives a function that extracts any of its parts. A sweep calls that
    /// for every part, so it must not go through the whole text again.
    fn extractor(_text: &str) -> Option<Extractor<'_>> {
        None
    }

    /// The recorded game that has this number in [`Part::replays`].
    fn read_replay(_text: &str, _number: usize) -> Result<Replay, Error> {
        Err(Error::new("this format holds no replays"))
    }

    /// A file with the part of `text` that `rules` choose, and `replay` played on it.
    fn write_replay(_text: &str, _rules: &Settings, _replay: &Replay) -> Result<String, Error> {
        Err(Error::new("this format holds no replays"))
    }
}

/// Extracts the part that some rule settings choose. It gives the error that [`Rules::load`] would
/// give for that part in a game that is played from the seed.
pub type Extractor<'a> = Box<dyn Fn(&Settings, i64) -> Result<Extract, Error> + 'a>;

/// One part of a file as a text of its own. Links, runs and sweeps store this in place of a long
/// file, so it must play alike from any seed.
#[derive(Clone, Debug)]
pub struct Extract {
    /// The text, with the rule settings that choose the part there.
    pub level: Level,
    /// The part's [warnings](Rules::warnings) in the whole file, whose lines they may name.
    pub warnings: Vec<String>,
}

/// One of the levels in a file.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The name that its author gave it, which may be empty.
    pub name: String,
    /// A few facts, such as its size.
    pub about: String,
    /// The rule settings that choose it.
    pub rules: Vec<(String, String)>,
    /// Why it cannot be played, if it cannot.
    pub refusal: Option<Error>,
    /// Each game recorded on it: its number in the whole file, from 1, and a line about it.
    pub replays: Vec<(usize, String)>,
}

/// A recorded game, as a level file holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// Who played.
    pub player: String,
    /// The rule settings that it was played under.
    pub rules: Vec<(String, String)>,
    /// The seed that it was played from.
    pub seed: i64,
    /// The letters of its actions. Any that come after the end of the game are not played.
    pub actions: String,
    /// The score that was recorded.
    pub score: Option<i64>,
    /// Whether it was recorded as a win.
    pub is_win: bool,
    /// Why it may not play as it was recorded.
    pub warnings: Vec<String>,
}
