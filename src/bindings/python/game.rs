//! A loaded level, and all that it takes to load it again in another process.

use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use crate::Catalog;
use crate::model::{Error, Level};
use crate::run::{Setup, SetupBuilder, SetupData};

static CATALOG: OnceLock<Catalog> = OnceLock::new();

/// Gives the package its games and agents. Only a call before any other counts.
pub fn use_catalog(catalog: Catalog) {
    CATALOG.get_or_init(|| catalog);
}

pub(super) fn catalog() -> &'static Catalog {
    CATALOG.get_or_init(Catalog::new)
}

/// What Python calls `mazemind.Game`: a loaded level with its rules and seed.
#[derive(Clone)]
pub struct Game(pub(super) Arc<Setup>);

impl Game {
    /// Loads the game called `name`, with the options that `choose` sets.
    pub fn load(
        name: &str,
        choose: impl FnOnce(SetupBuilder) -> SetupBuilder,
    ) -> Result<Self, Error> {
        let setup = choose(catalog().setup(name)).build()?;
        Ok(Self(Arc::new(setup)))
    }

    /// Loads what [`Game::to_json`] or the protocol's `start` describes.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_data(serde_json::from_str(text).map_err(damaged)?)
    }

    pub(super) fn from_data(data: SetupData) -> Result<Self, Error> {
        let setup = data.load(catalog().games(), Level::default())?;
        Ok(Self(Arc::new(setup)))
    }

    /// All that it takes to load the game again.
    pub fn to_json(&self) -> String {
        serde_json::json!(self.data()).to_string()
    }

    fn data(&self) -> SetupData {
        SetupData::of(self.0.conditions())
    }

    /// Its names, actions, rules and warnings.
    pub fn facts(&self) -> Json {
        let kind = &self.0.game;
        let letters: Vec<char> = kind.actions.iter().map(|action| action.0).collect();
        let agents = Vec::from_iter(kind.agents.iter().map(|agent| &agent.name));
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
            "reading": self.0.start.json().reading(),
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
        Arc::ptr_eq(&self.0, &other.0) || self.data() == other.data()
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this saved game or state is damaged: {cause}"))
}
