//! A setup in the form that is sent to another process.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Conditions, GameKind, Setup};
use crate::model::text::find_named;
use crate::model::{Error, Level};

/// A setup as it is sent to another process: in a worker's request, in a pickle, and as the `start`
/// of the agent protocol, which fixes the names of these fields. A run file has its own types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetupData {
    pub game: String,
    pub level: String,
    pub map: String,
    pub rules: BTreeMap<String, String>,
    pub seed: i64,
    pub max_ticks: usize,
}

impl SetupData {
    pub fn of(conditions: Conditions<'_>) -> Self {
        Self {
            game: conditions.game.to_owned(),
            level: conditions.level.name.clone(),
            map: conditions.level.map.clone(),
            rules: conditions.rules.to_text(),
            seed: conditions.seed,
            max_ticks: conditions.max_ticks,
        }
    }

    /// `metadata` supplies all of the level but its name and map.
    pub fn load(self, games: &[Arc<GameKind>], metadata: Level) -> Result<Setup, Error> {
        let game = find_named("game", &self.game, games, |game| game.name)?;
        let level = Level {
            name: self.level,
            map: self.map,
            ..metadata
        };
        let rules = Vec::from_iter(self.rules);
        Setup::new(game, level, &rules, self.seed, self.max_ticks)
    }
}
