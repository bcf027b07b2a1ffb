//! A loaded level, and all that it takes to load it again in another process.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Catalog;
use crate::model::{Error, Level};
use crate::run::{Conditions, Setup, SetupBuilder};

static CATALOG: OnceLock<Catalog> = OnceLock::new();

/// Gives the package its games and agents. Only a call before any other counts.
pub fn use_catalog(catalog: Catalog) {
    CATALOG.get_or_init(|| catalog);
}

pub(super) fn catalog() -> &'static Catalog {
    CATALOG.get_or_init(Catalog::new)
}

/// Pickles hold this, and the protocol's `start` has the same fields.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    game: String,
    level: String,
    map: String,
    rules: BTreeMap<String, String>,
    seed: i64,
    max_ticks: usize,
}

impl Origin {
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

    pub fn load(self) -> Result<Game, Error> {
        let level = Level::new(&self.level, &self.map);
        let rules = Vec::from_iter(self.rules);
        let setup = Setup::new(
            &catalog().game(&self.game)?,
            level,
            &rules,
            self.seed,
            self.max_ticks,
        )?;
        Ok(Game(Arc::new(setup)))
    }
}

/// A loaded level with its rules and seed.
#[derive(Clone)]
pub struct Game(pub(super) Arc<Setup>);

impl Game {
    /// Loads the built-in game called `name`, with the options that `choose` sets.
    pub fn load(
        name: &str,
        choose: impl FnOnce(SetupBuilder) -> SetupBuilder,
    ) -> Result<Self, Error> {
        let setup = choose(catalog().setup(name)).build()?;
        Ok(Self(Arc::new(setup)))
    }

    /// Loads what [`Game::to_json`] or the protocol's `start` describes.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        serde_json::from_str::<Origin>(text)
            .map_err(damaged)?
            .load()
    }

    /// All that it takes to load the game again.
    pub fn to_json(&self) -> String {
        serde_json::json!(self.origin()).to_string()
    }

    pub(super) fn origin(&self) -> Origin {
        Origin::of(self.0.conditions())
    }

    /// Its names, actions, rules and warnings.
    pub fn facts(&self) -> Json {
        let kind = &self.0.game;
        let letters: Vec<char> = kind.actions.iter().map(|action| action.0).collect();
        let agents: Vec<&str> = kind
            .agents
            .iter()
            .map(|agent| agent.name.as_str())
            .collect();
        serde_json::json!({
            "name": kind.name,
            "players": kind.seats,
            "actions": letters,
            "agents": agents,
            "pace": kind.look.pace,
            "level": self.0.level.name,
            "map": self.0.level.rows(),
            "rules": self.0.rules.to_json(),
            "seed": self.0.seed,
            "warnings": self.0.start.warnings(),
        })
    }

    /// The number of planes, rows and columns of an observation.
    pub fn observation_shape(&self) -> Result<[usize; 3], Error> {
        Ok((self.observations()?.shape)(&self.0.start))
    }

    pub(super) fn observations(&self) -> Result<crate::run::Observations, Error> {
        let kind = &self.0.game;
        kind.observations
            .ok_or_else(|| Error::new(format!("`{}` has no observation", kind.name)))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.origin() == other.origin()
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this saved game or state is damaged: {cause}"))
}
