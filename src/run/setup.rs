//! Everything that fixes a game apart from its players.

use std::sync::Arc;

use super::{GameKind, Position};
use crate::model::{Dice, Error, Level, Stream};
use crate::params::Settings;

pub const DEFAULT_MAX_TICKS: usize = 10_000;
pub const MOST_TICKS: usize = 1_000_000;

/// A level that has loaded, with its rules and seed.
#[derive(Clone)]
pub struct Setup {
    pub game: Arc<GameKind>,
    pub level: Level,
    /// The level's rule settings over the game's defaults.
    pub rules: Settings,
    pub seed: i64,
    pub max_ticks: usize,
    pub start: Position,
    /// Whether loading rolled dice, so that another seed might start differently.
    pub is_seeded: bool,
}

impl Setup {
    /// Loads `level`, with `rules` over its own rule settings.
    pub fn new(
        game: &Arc<GameKind>,
        level: Level,
        rules: &[(String, String)],
        seed: i64,
        max_ticks: usize,
    ) -> Result<Self, Error> {
        if !(1..=MOST_TICKS).contains(&max_ticks) {
            return Err(Error::new(format!(
                "the tick limit must be from 1 to {MOST_TICKS}, not {max_ticks}"
            )));
        }
        if let Some(other) = level
            .game
            .as_deref()
            .filter(|other| !other.eq_ignore_ascii_case(game.name))
        {
            let message = format!(
                "this level is for `{other}`, not `{}`; play it in that game",
                game.name
            );
            return Err(level.locate(Error::new(message)));
        }
        let own_rules = game
            .default_rules
            .with(&level.rules)
            .map_err(|error| level.locate(error))?;
        let rules = own_rules
            .with(rules.iter().cloned())
            .map_err(|error| error.within("rules"))?;
        let unrolled = Dice::stream(seed, Stream::Setup);
        let mut dice = unrolled.clone();
        let start = (game.load)(&level.map, &rules, &mut dice, seed, max_ticks)
            .map_err(|error| level.locate(error))?;
        let is_seeded = dice != unrolled || level.name == GameKind::GENERATED;
        Ok(Self {
            game: game.clone(),
            level,
            rules,
            seed,
            max_ticks,
            start,
            is_seeded,
        })
    }

    /// `level` under its own rules, with seed 0 and the usual tick limit.
    pub fn plain(game: &Arc<GameKind>, level: Level) -> Result<Self, Error> {
        Self::new(game, level, &[], 0, DEFAULT_MAX_TICKS)
    }

    /// The same level and rules from another seed. A generated level is generated anew.
    pub fn reseeded(&self, seed: i64) -> Result<Self, Error> {
        let is_generated = self.level.name == GameKind::GENERATED && self.level.origin.is_none();
        let level = is_generated
            .then(|| self.game.generated(seed))
            .flatten()
            .unwrap_or_else(|| self.level.clone());
        Self::new(&self.game, level, &self.rule_pairs(), seed, self.max_ticks)
    }

    pub fn with_rules(&self, rules: &Settings, max_ticks: usize) -> Result<Self, Error> {
        Self::new(
            &self.game,
            self.level.clone(),
            &Vec::from_iter(rules.to_text()),
            self.seed,
            max_ticks,
        )
    }

    /// A typed `map` in place of this level, taken as it stands.
    pub fn with_map(&self, map: &str) -> Result<Self, Error> {
        let mut rules = self.rule_pairs();
        rules.extend(
            self.game
                .plain_rules
                .iter()
                .map(|&(name, value)| (name.to_owned(), value.to_owned())),
        );
        Self::new(
            &self.game,
            Level::bare("your own", map),
            &rules,
            self.seed,
            self.max_ticks,
        )
    }

    /// Every rule setting, as [`Setup::new`] takes them.
    pub fn rule_pairs(&self) -> Vec<(String, String)> {
        self.rules.to_text().into_iter().collect()
    }
}
