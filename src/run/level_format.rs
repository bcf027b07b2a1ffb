//! [`LevelFormat`] with the game's type erased, and reading a level file by its format.

use std::path::Path;

use crate::model::{Error, Extractor, Level, LevelFormat, Part, Replay, files};
use crate::params::Settings;

#[derive(Clone, Copy)]
pub struct AnyFormat {
    /// The name of the game that reads it.
    pub game: &'static str,
    pub extension: &'static str,
    pub(super) comment: &'static str,
    pub(super) recognises: fn(&str) -> bool,
    pub(super) parts: fn(&str, &Settings) -> Result<Vec<Part>, Error>,
    pub(super) extractor: fn(&str) -> Option<Extractor<'_>>,
    pub(super) read_replay: fn(&str, usize) -> Result<Replay, Error>,
    pub(super) write_replay: fn(&str, &Settings, &Replay) -> Result<String, Error>,
}

impl AnyFormat {
    pub(super) fn of<G: LevelFormat>() -> Self {
        Self {
            game: G::NAME,
            extension: G::EXTENSION,
            comment: G::COMMENT,
            recognises: G::recognises,
            parts: G::parts,
            extractor: G::extractor,
            read_replay: G::read_replay,
            write_replay: G::write_replay,
        }
    }
}

/// The level formats of all the games in a catalog. Every game has the whole list, so that it can
/// say which game a file is for.
#[derive(Clone, Default)]
pub struct Formats(pub(crate) Vec<AnyFormat>);

impl Formats {
    pub fn of_game(&self, name: &str) -> Option<&AnyFormat> {
        self.0.iter().find(|format| format.game == name)
    }

    /// The format whose extension `path` has.
    pub fn of_path(&self, path: &Path) -> Option<&AnyFormat> {
        let extension = path.extension()?;
        let mut formats = self.0.iter();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension))
    }

    /// The game that `level` names, or whose format it is in.
    pub fn game_of<'a>(&self, level: &'a Level) -> Option<&'a str> {
        let is_its_format = |format: &&AnyFormat| (format.recognises)(&level.map);
        let by_format = || self.0.iter().find(is_its_format).map(|format| format.game);
        level.game.as_deref().or_else(by_format)
    }

    /// Reads a RON level, a bare map or a file in one of these formats.
    pub fn read(&self, path: &Path) -> Result<Level, Error> {
        let text = match self.of_path(path) {
            Some(_) => files::read_utf8_or_latin1(path, Level::LARGEST_FILE)?,
            None => files::read_text(path, Level::LARGEST_FILE)?,
        };
        let level = Level::parse(&text, path)?;
        let game = self.game_of(&level).map(str::to_owned);
        Ok(Level {
            keeps_spaces: game.as_ref().is_some_and(|it| self.of_game(it).is_some()),
            game,
            file: std::path::absolute(path).ok(),
            ..level
        })
    }
}
