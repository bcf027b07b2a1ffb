//! A run described by names, as the command line, a link, a sweep's row or Python gives them.

use std::sync::Arc;

use super::{GameKind, Player, Run, Setup};
use crate::model::{Error, Level};

/// Who plays: an agent's name, or `None` for the game's first agent, and its settings.
pub type Seat = (Option<String>, Vec<(String, String)>);

/// Whatever is left out takes the default of the command line.
#[derive(Default)]
pub struct RunSpec {
    pub level: Option<LevelSpec>,
    pub rules: Vec<(String, String)>,
    pub seed: i64,
    pub max_ticks: Option<usize>,
    pub seats: [Seat; 2],
}

pub enum LevelSpec {
    NameOrPath(String),
    Loaded(Level),
}

impl RunSpec {
    pub fn setup(&self, game: &Arc<GameKind>) -> Result<Setup, Error> {
        let level = match &self.level {
            None => game.levels[0].clone(),
            Some(LevelSpec::NameOrPath(name)) => game.level(name, self.seed)?,
            Some(LevelSpec::Loaded(level)) => level.clone(),
        };
        let max_ticks = self.max_ticks.unwrap_or(game.max_ticks);
        Setup::new(game, level, &self.rules, self.seed, max_ticks)
    }

    /// A new run on `setup`. `find_player` is given each seat's agent name and settings in turn.
    /// The caller supplies it, because only the caller knows whether a name may start a program.
    pub fn start(
        &self,
        setup: &Setup,
        mut find_player: impl FnMut(&str, &[(String, String)]) -> Result<Player, Error>,
    ) -> Result<Run, Error> {
        let game = &setup.game;
        let mut players = Vec::new();
        for (name, settings) in &self.seats[..game.seats] {
            let name = name.as_ref().unwrap_or(&game.agents[0].name);
            players.push(find_player(name, settings)?);
        }
        game.check_opponent(self.seats[1] != Seat::default())?;
        Ok(Run::new(setup.clone(), players))
    }
}

/// The options of a [`Setup`]. They and their defaults mean what they do on the command line.
#[must_use]
pub struct SetupBuilder {
    game: Result<Arc<GameKind>, Error>,
    spec: RunSpec,
}

impl SetupBuilder {
    pub(crate) fn new(game: Result<Arc<GameKind>, Error>) -> Self {
        let spec = RunSpec::default();
        Self { game, spec }
    }

    /// One of the game's levels, `generated`, or the path of a file.
    pub fn level(mut self, name_or_path: &str) -> Self {
        self.spec.level = Some(LevelSpec::NameOrPath(name_or_path.to_owned()));
        self
    }

    /// The text of a map, in place of a level.
    pub fn map(mut self, map: &str) -> Self {
        self.spec.level = Some(LevelSpec::Loaded(Level::new(Setup::OWN_LEVEL, map)));
        self
    }

    /// Changes one of the level's rule settings.
    pub fn rule(mut self, name: &str, value: &str) -> Self {
        self.spec.rules.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Fixes all chance.
    pub fn seed(mut self, seed: i64) -> Self {
        self.spec.seed = seed;
        self
    }

    /// Ends the game after this many ticks.
    pub fn max_ticks(mut self, max_ticks: usize) -> Self {
        self.spec.max_ticks = Some(max_ticks);
        self
    }

    /// Checks the options and loads the level.
    pub fn build(self) -> Result<Setup, Error> {
        self.spec.setup(&self.game?)
    }
}
