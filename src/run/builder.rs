//! A setup from names, as a program or the command line gives them.

use std::sync::Arc;

use super::{DEFAULT_MAX_TICKS, GameKind, Setup};
use crate::model::{Error, Level};

/// The options of a [`Setup`]. They and their defaults mean what they do on the command line.
#[must_use]
pub struct SetupBuilder {
    game: Result<Arc<GameKind>, Error>,
    level: Source,
    rules: Vec<(String, String)>,
    seed: i64,
    max_ticks: usize,
}

/// Where the level comes from.
enum Source {
    Default,
    NameOrPath(String),
    Map(String),
}

impl SetupBuilder {
    pub(crate) fn new(game: Result<Arc<GameKind>, Error>) -> Self {
        Self {
            game,
            level: Source::Default,
            rules: Vec::new(),
            seed: 0,
            max_ticks: DEFAULT_MAX_TICKS,
        }
    }

    /// One of the game's levels, `generated`, or the path of a file.
    pub fn level(mut self, name_or_path: &str) -> Self {
        self.level = Source::NameOrPath(name_or_path.to_owned());
        self
    }

    /// The text of a map, in place of a level.
    pub fn map(mut self, map: &str) -> Self {
        self.level = Source::Map(map.to_owned());
        self
    }

    /// Changes one of the level's rule settings.
    pub fn rule(mut self, name: &str, value: &str) -> Self {
        self.rules.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Fixes all chance.
    pub fn seed(mut self, seed: i64) -> Self {
        self.seed = seed;
        self
    }

    /// Ends the game after this many ticks.
    pub fn max_ticks(mut self, max_ticks: usize) -> Self {
        self.max_ticks = max_ticks;
        self
    }

    /// Checks the options and loads the level.
    pub fn build(self) -> Result<Setup, Error> {
        let game = self.game?;
        let level = match self.level {
            Source::Default => game.levels[0].clone(),
            Source::NameOrPath(name_or_path) => game.level(&name_or_path, self.seed)?,
            Source::Map(map) => Level::new(Setup::OWN_LEVEL, &map),
        };
        Setup::new(&game, level, &self.rules, self.seed, self.max_ticks)
    }
}
