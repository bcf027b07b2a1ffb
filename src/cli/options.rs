//! The options that set up a run, which several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::terminal::tell;
use crate::Catalog;
use crate::model::Error;
use crate::model::files::Gate;
use crate::model::text::key_and_value;
use crate::run::programs::{NamedAgent, inputs_of};
use crate::run::{
    GameKind, LevelSpec, OpenedReplay, Player, Preset, Run, RunSpec, Setup, likely_game,
};
use crate::search::Progress;

pub type Pair = (String, String);

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Run options")]
pub struct RunOptions {
    /// A bundled level, `generated`, or a file [default: the game's first level]
    // It is a list since `tune` lets it repeat.
    #[arg(long, value_name = "NAME|PATH", action = clap::ArgAction::Set)]
    pub level: Vec<String>,
    /// Who plays: an agent's name, or `exec:COMMAND` [default: the game's first agent]
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Take the agent and its settings from a saved preset
    #[arg(long, value_name = "FILE")]
    pub preset: Option<PathBuf>,
    /// Change one of the agent's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub set: Vec<Pair>,
    /// Fixes all chance [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// End the game after this many ticks, 1000000 at most [default: 10000, or 40000 in boulders]
    #[arg(long, value_name = "N")]
    pub max_ticks: Option<usize>,
    /// Change one of the level's rule settings
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub rule: Vec<Pair>,
    /// The second player of a two-player game [default: the game's first agent]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<String>,
    /// Change one of the opponent's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub set_opponent: Vec<Pair>,
}

impl RunOptions {
    pub fn spec(&self) -> RunSpec {
        RunSpec {
            level: self.level.first().cloned().map(LevelSpec::NameOrPath),
            rules: self.rule.clone(),
            seed: self.seed.unwrap_or(0),
            max_ticks: self.max_ticks,
            seats: [
                (self.agent.clone(), self.set.clone()),
                (self.opponent.clone(), self.set_opponent.clone()),
            ],
        }
    }

    /// The first player, with the settings of the preset at `path` and then those of `--set`.
    fn preset_player(
        &self,
        path: &Path,
        named: NamedAgent,
        setup: &Setup,
    ) -> Result<Player, Error> {
        let preset = Preset::read(path)?.player(&setup.game, named.working()?);
        let preset = preset.map_err(|error| error.within(path.display()))?;
        if self.agent.is_some() && preset.name != named.player().name {
            let message = format!("this preset is for `{}`; leave `--agent` out", preset.name);
            return Err(Error::new(message).within(path.display()));
        }
        let refined = preset.with(self.set.iter().cloned())?;
        let settings = Vec::from_iter(refined.settings.to_text());
        let agent = match self.agent {
            Some(_) => named,
            None => NamedAgent::new(&preset.name, setup, &[], &Progress::default())?,
        };
        agent.with(&settings)
    }

    /// The files that `run`, which these options started, is played from.
    pub fn inputs(&self, run: &Run) -> Vec<PathBuf> {
        let mut inputs = inputs_of(std::slice::from_ref(run));
        inputs.extend(self.level.iter().map(PathBuf::from));
        inputs.extend(self.preset.clone());
        inputs
    }

    pub fn start(&self, game: &Arc<GameKind>) -> Result<Run, Error> {
        let spec = self.spec();
        let setup = spec.setup(game)?;
        // Only the first seat takes the preset.
        let mut preset = self.preset.as_ref();
        spec.start(&setup, |name, settings| {
            let named = NamedAgent::new(name, &setup, settings, &Progress::default())?;
            match preset.take() {
                Some(path) => self.preset_player(path, named, &setup),
                None => named.with(settings),
            }
        })
    }

    /// `error`, or if the level is a map that only another game reads, an error that says so.
    pub fn blame_game(&self, error: Error, game: &Arc<GameKind>, catalog: &Catalog) -> Error {
        let level = self.level.first().and_then(|name| game.level(name, 0).ok());
        let reader = level.and_then(|level| {
            let likely = likely_game(&level, game, catalog.games());
            Setup::plain(likely, level).is_ok().then_some(likely)
        });
        match reader {
            // A level that says its game has a message of its own.
            Some(other) if other.name != game.name && other.format().is_none() => {
                let (name, cause) = (other.name, &error.message);
                let message = format!(
                    "this reads as a level of `{name}`, so try `mazemind run {name}`. For `{}`: {cause}",
                    game.name
                );
                Error { message, ..error }
            }
            _ => error,
        }
    }
}

/// The option of the commands that open a run.
#[derive(clap::Args)]
pub struct ReplayChoice {
    /// Open this replay of a file of caves, as `mazemind list FILE.bd` numbers them
    #[arg(long, value_name = "N")]
    pub replay: Option<usize>,
}

impl ReplayChoice {
    /// The replay in the file at `path`, if one was asked for or the file is a level file.
    pub fn open(&self, path: &Path, catalog: &Catalog) -> Result<Option<Run>, Error> {
        let opened = OpenedReplay::read(path, self.replay, catalog.games())?;
        for warning in opened.iter().flat_map(|opened| &opened.warnings) {
            tell("warning", warning);
        }
        Ok(opened.map(|opened| opened.run))
    }
}

/// The option of every command that writes files.
#[derive(clap::Args)]
pub struct Force {
    /// Replace a file that is not an earlier output of the same kind. An input is never replaced
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// The gate of a command that reads `inputs`.
    pub fn gate(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Gate {
        Gate::new(inputs, self.force)
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many games to play at once [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(crate::lab::all_cores, usize::from)
    }
}

pub fn pair(text: &str) -> Result<Pair, String> {
    key_and_value(text).ok_or_else(|| "write it as KEY=VALUE, such as depth=10".to_owned())
}

/// Whether one of `pairs` sets the parameter called `name`.
pub fn sets(pairs: &[Pair], name: &str) -> bool {
    pairs
        .iter()
        .any(|(key, _)| key.eq_ignore_ascii_case(name.trim()))
}
