//! Everything that fixes a game apart from its players.

use std::sync::Arc;

use super::{Conditions, GameKind, Player, Position};
use crate::model::{Error, Level, Part};
use crate::params::Settings;

pub const MOST_TICKS: usize = 1_000_000;

pub(super) fn check_tick_limit(max_ticks: usize, least: usize) -> Result<(), Error> {
    if (least..=MOST_TICKS).contains(&max_ticks) {
        return Ok(());
    }
    Err(Error::new(format!(
        "the tick limit must be from {least} to {MOST_TICKS}, not {max_ticks}"
    )))
}

/// A level that has loaded, with its rules and seed. [`Catalog::setup`](crate::Catalog::setup)
/// makes one.
#[derive(Clone)]
pub struct Setup {
    pub(crate) game: Arc<GameKind>,
    pub(crate) level: Level,
    /// The level's rule settings over the game's defaults.
    pub(crate) rules: Settings,
    pub(crate) seed: i64,
    pub(crate) max_ticks: usize,
    pub(crate) start: Position,
    /// Whether loading drew random numbers, so that another seed might start differently.
    pub(crate) is_seeded: bool,
}

impl Setup {
    /// The name of a level that was typed, and has no other.
    pub(super) const OWN_LEVEL: &str = "your own";

    /// Loads `level`, with `rules` over its own rule settings.
    pub(crate) fn new(
        game: &Arc<GameKind>,
        mut level: Level,
        rules: &[(String, String)],
        seed: i64,
        max_ticks: usize,
    ) -> Result<Self, Error> {
        check_tick_limit(max_ticks, 1)?;
        if let Some(other) = game
            .formats
            .game_of(&level)
            .filter(|other| !other.eq_ignore_ascii_case(game.name))
        {
            let message = format!(
                "this level is for `{other}`, not `{}`; play it in that game",
                game.name
            );
            return Err(level.locate(Error::new(message)));
        }
        level.keeps_spaces = game.format().is_some();
        let regenerated = game.regenerated(&level, &game.rules_with(&level, rules)?, seed);
        let level = regenerated.unwrap_or(level);
        let rules = game.rules_with(&level, rules)?;
        let (start, has_drawn) = (game.load)(&level.map, &rules, seed, max_ticks)
            .map_err(|error| level.locate(error))?;
        let is_seeded = has_drawn || level.name == GameKind::GENERATED;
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

    /// The position before the first tick. [`Position::typed`] gives the game itself.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The game's agent called `name`, at its default settings, or `human`.
    pub fn player(&self, name: &str) -> Result<Player, Error> {
        self.game.agent(name)
    }

    pub(crate) fn conditions(&self) -> Conditions<'_> {
        Conditions {
            game: self.game.name,
            actions: &self.game.actions,
            level: &self.level,
            rules: &self.rules,
            seed: self.seed,
            max_ticks: self.max_ticks,
            start: &self.start,
            plain_rules: self.game.plain_rules,
        }
    }

    /// Another level of this game, or other rules, with the same seed and tick limit.
    pub(crate) fn with_level(
        &self,
        level: Level,
        rules: &[(String, String)],
    ) -> Result<Self, Error> {
        Self::new(&self.game, level, rules, self.seed, self.max_ticks)
    }

    /// `level` under its own rules, with seed 0 and the usual tick limit.
    pub(crate) fn plain(game: &Arc<GameKind>, level: Level) -> Result<Self, Error> {
        Self::new(game, level, &[], 0, game.max_ticks)
    }

    /// Whether the map is a user's, and neither bundled nor generated.
    pub(crate) fn is_users(&self) -> bool {
        self.game.is_users(&self.level)
    }

    /// The same game, from the level as [`Rules::settled`](crate::model::Rules::settled) gives it.
    pub(crate) fn settled(&self) -> Option<Self> {
        let settled =
            (self.is_users() && !self.is_seeded).then(|| self.start.json().settled())??;
        let rules = [self.rule_pairs(), Vec::from_iter(settled.rules)].concat();
        let level = Level {
            map: settled.map,
            ..self.level.clone()
        };
        self.with_level(level, &rules).ok()
    }

    /// The level with the user's rule settings, and with what they have changed by `position`.
    pub(crate) fn level_as_changed(&self, position: &Position) -> Level {
        let mut level = Level {
            rules: self.rules.changed().into_iter().collect(),
            ..self.level.clone()
        };
        let is_poked = !position.shares_level_with(&self.start);
        if let Some(settled) = is_poked.then(|| position.json().settled()).flatten() {
            level.map = settled.map;
            level.rules.extend(settled.rules);
        }
        level
    }

    pub(crate) fn is_generated(&self) -> bool {
        GameKind::is_generated(&self.level)
    }

    /// The same level and rules from another seed. A generated level is generated anew.
    pub(crate) fn reseeded(&self, seed: i64) -> Result<Self, Error> {
        let fresh = self.is_generated().then(|| self.game.generated(seed));
        let level = fresh.flatten().unwrap_or_else(|| self.level.clone());
        Self::new(&self.game, level, &self.rule_pairs(), seed, self.max_ticks)
    }

    /// The setup for the next seed, if that starts differently or the game has a level generator.
    pub(crate) fn another(&self) -> Option<Result<Self, Error>> {
        let seed = self.seed.wrapping_add(1);
        if self.is_seeded {
            return Some(self.reseeded(seed));
        }
        let level = self.game.generated(seed)?;
        Some(Self::new(&self.game, level, &[], seed, self.max_ticks))
    }

    /// As [`Setup::new`] with no rule settings, but where the level is a file whose first part is
    /// refused, this loads the first that is not.
    pub(crate) fn first_playable(
        game: &Arc<GameKind>,
        level: &Level,
        seed: i64,
        max_ticks: usize,
    ) -> Result<Self, Error> {
        let load = |rules: &[_]| Self::new(game, level.clone(), rules, seed, max_ticks);
        load(&[]).or_else(|error| {
            let parts = game
                .rules_of(level)
                .and_then(|rules| game.parts(level, &rules))
                .unwrap_or_default();
            let playable = parts.iter().find(|part| part.refusal.is_none());
            load(&playable.ok_or(error)?.rules)
        })
    }

    /// The levels in its file, if its game has a format for several.
    pub(crate) fn parts(&self) -> Vec<Part> {
        self.game
            .parts(&self.level, &self.rules)
            .unwrap_or_default()
    }

    /// The index of the one that its rules choose.
    pub(crate) fn place_among(&self, parts: &[Part]) -> Option<usize> {
        let rules = self.rule_pairs();
        parts
            .iter()
            .position(|part| part.rules.iter().all(|rule| rules.contains(rule)))
    }

    /// Whether both have the same map. In a file of several levels, a rule may choose another one.
    #[cfg(feature = "gui")]
    pub(crate) fn has_map_of(&self, other: &Self) -> bool {
        let is_same_part = |parts: &[Part]| self.place_among(parts) == other.place_among(parts);
        self.level.rows() == other.level.rows()
            && (self.rules == other.rules || is_same_part(&self.parts()))
    }

    pub(crate) fn with_changed_rules(&self, changes: &[(String, String)]) -> Result<Self, Error> {
        self.with_rules(&self.rules.with(changes.iter().cloned())?, self.max_ticks)
    }

    /// The next part of its file that can be played. The first follows the last.
    fn next_part(&self) -> Option<Result<Self, Error>> {
        let parts = self.parts();
        let (earlier, rest) = parts.split_at(self.place_among(&parts)?);
        let next = rest[1..]
            .iter()
            .chain(earlier)
            .find(|part| part.refusal.is_none())?;
        Some(self.with_changed_rules(&next.rules))
    }

    /// The next level of its file, or else the next bundled level. After the last, or after any
    /// other level, it is [another](Setup::another), or else the first.
    pub(crate) fn next_level(&self) -> Result<Self, Error> {
        let levels = &self.game.levels;
        let next = levels
            .iter()
            .skip_while(|level| **level != self.level)
            .nth(1);
        let load =
            |level: &Level| Self::new(&self.game, level.clone(), &[], self.seed, self.max_ticks);
        self.next_part()
            .or_else(|| next.map(load))
            .or_else(|| self.another())
            .unwrap_or_else(|| load(&levels[0]))
    }

    /// The start of [`Setup::reseeded`], without loading the level again if the seed cannot change
    /// it.
    pub(crate) fn start_from(&self, seed: i64) -> Result<Position, Error> {
        if self.is_seeded {
            return Ok(self.reseeded(seed)?.start);
        }
        Ok(self.start.imagined((self.game.dice)(seed)))
    }

    /// Those of `rules` that differ from the level's own.
    pub(crate) fn changes_in(&self, rules: &Settings) -> Vec<(String, String)> {
        let own = self.game.rules_of(&self.level);
        rules.changed_from(&own.unwrap_or_default())
    }

    pub(crate) fn with_rules(&self, rules: &Settings, max_ticks: usize) -> Result<Self, Error> {
        // Passes on only the user's changes, since a generated level's own rules depend on its
        // size.
        let changed = self.changes_in(rules);
        let is_unedited = self.is_generated() && self.reseeded(self.seed)?.level == self.level;
        let usual = self.game.generated(self.seed);
        let level = usual
            .filter(|_| is_unedited)
            .unwrap_or_else(|| self.level.clone());
        Self::new(&self.game, level, &changed, self.seed, max_ticks)
    }

    /// A typed `map` in place of this level, under the rule settings that the user has made. The old
    /// level's own are not kept. `rules` may hold changes that have not been applied yet.
    pub(crate) fn with_typed(&self, map: &str, rules: &Settings) -> Result<Self, Error> {
        let mut pairs = self.changes_in(&self.rules);
        pairs.extend(self.plain_rules());
        pairs.extend(rules.changed_from(&self.rules));
        self.with_level(Level::new(Self::OWN_LEVEL, map), &pairs)
    }

    /// A changed `map` of this level, taken as it stands.
    pub(crate) fn with_map(&self, map: &str) -> Result<Self, Error> {
        let rules = Vec::from_iter(self.rule_pairs().into_iter().chain(self.plain_rules()));
        self.with_level(Level::new(Self::OWN_LEVEL, map), &rules)
    }

    fn plain_rules(&self) -> impl Iterator<Item = (String, String)> {
        let rules = self.game.plain_rules.iter();
        rules.map(|&(name, value)| (name.to_owned(), value.to_owned()))
    }

    /// How the map was read, if it is a user's and its game says so.
    pub(crate) fn reading(&self) -> Option<String> {
        Some(self.start.json().reading()).filter(|reading| !reading.is_empty() && self.is_users())
    }

    /// Whether both give the same game, wherever their levels came from.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.game.name == other.game.name
            && self.level.rows() == other.level.rows()
            && self.rules == other.rules
            && self.seed == other.seed
            && self.max_ticks == other.max_ticks
    }

    /// Every rule setting, as [`Setup::new`] takes them.
    pub(crate) fn rule_pairs(&self) -> Vec<(String, String)> {
        self.rules.to_text().into_iter().collect()
    }
}
