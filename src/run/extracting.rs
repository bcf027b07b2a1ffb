//! Loads one part of a level file without the others.

use std::sync::Arc;

use super::{GameKind, Setup};
use crate::model::{Error, Extractor, Level};

/// A user's level file that has been parsed once, so that loading all its parts takes linear time.
pub struct ParsedFile<'a> {
    game: &'a Arc<GameKind>,
    /// The level without its map, which is too long to copy for each part.
    metadata: Level,
    extract: Extractor<'a>,
}

impl<'a> ParsedFile<'a> {
    /// It is `None` unless `level` is a user's, and its game's format can read and split it.
    pub fn new(game: &'a Arc<GameKind>, level: &'a Level) -> Option<Self> {
        let format = game.format().filter(|_| game.is_users(level))?;
        game.rules_of(level).ok()?;
        Some(Self {
            game,
            metadata: Level {
                map: String::new(),
                ..level.clone()
            },
            extract: (format.extractor)(&level.map)?,
        })
    }

    /// As [`Setup::new`], but the setup holds only the part that `rules` choose. Errors, and the
    /// warnings that come with the setup, have the line numbers of the whole file.
    pub fn load(
        &self,
        rules: &[(String, String)],
        seed: i64,
        max_ticks: usize,
    ) -> Result<(Setup, Vec<String>), Error> {
        let settings = self.game.rules_with(&self.metadata, rules)?;
        let part = (self.extract)(&settings, seed).map_err(|error| self.metadata.locate(error))?;
        let rules = Vec::from_iter(rules.iter().cloned().chain(part.level.rules));
        let level = Level {
            map: part.level.map,
            ..self.metadata.clone()
        };
        let setup = Setup::new(self.game, level, &rules, seed, max_ticks)?;
        Ok((setup, part.warnings))
    }
}

impl Setup {
    /// The same game without the other levels in its file, if its game has a format for several.
    pub(crate) fn extracted(&self) -> Option<Self> {
        let file = ParsedFile::new(&self.game, &self.level)?;
        let (setup, _) = file
            .load(&self.rule_pairs(), self.seed, self.max_ticks)
            .ok()?;
        Some(setup)
    }
}
