//! The options that set up a run, which several commands share.

use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use crate::model::Fault;
use crate::run::{DEFAULT_MAX_TICKS, GameKind, Player, Preset, Run, Setup};

pub type Pair = (String, String);

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Run options")]
pub struct RunOptions {
    /// A bundled level, `generated`, or a file [default: the game's first level]
    #[arg(long, value_name = "NAME|PATH")]
    pub level: Option<String>,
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
    /// End the game after this many ticks, 1000000 at most [default: 10000]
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
    pub fn setup(&self, game: &Arc<GameKind>) -> Result<Setup, Fault> {
        let seed = self.seed.unwrap_or(0);
        let level = game.level(self.level.as_deref().unwrap_or(&game.levels[0].name), seed)?;
        Setup::new(game, level, &self.rule, seed, self.max_ticks.unwrap_or(DEFAULT_MAX_TICKS))
    }

    pub fn players(&self, game: &GameKind) -> Result<Vec<Player>, Fault> {
        let named = |name: &Option<String>| game.agent(name.as_deref().unwrap_or(&game.agents[0].name));
        let mut agent = named(&self.agent)?;
        if let Some(path) = &self.preset {
            let preset = Preset::read(path)?.player(game, &agent).map_err(|fault| fault.within(path.display()))?;
            if self.agent.is_some() && preset.name != agent.name {
                let message =
                    format!("this preset is for `{}`, not `{}`; leave `--agent` out", preset.name, agent.name);
                return Err(Fault::new(message).within(path.display()));
            }
            agent = preset;
        }
        let mut players = vec![agent.with(self.set.iter().cloned())?];
        if game.seats > 1 {
            players.push(named(&self.opponent)?.with(self.set_opponent.iter().cloned())?);
        } else if self.opponent.is_some() || !self.set_opponent.is_empty() {
            return Err(Fault::new(format!("`{}` has one player; leave the opponent out", game.name)));
        }
        Ok(players)
    }

    pub fn start(&self, game: &Arc<GameKind>) -> Result<Run, Fault> {
        Ok(Run::new(self.setup(game)?, self.players(game)?))
    }
}

pub fn pair(text: &str) -> Result<Pair, String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as depth=10")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// `A..B`, which leaves B out.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<Range<T>, String> {
    let ends =
        text.split_once("..").and_then(|(start, end)| Some(start.trim().parse().ok()?..end.trim().parse().ok()?));
    match ends {
        Some(range) if range.start < range.end => Ok(range),
        Some(_) => Err("the range is empty; A..B leaves B out, so B must be greater than A".to_owned()),
        None => Err("write it as A..B with whole numbers, such as 0..20".to_owned()),
    }
}
